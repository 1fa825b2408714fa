format: jb-book
root: book/intro
parts:
  - caption: I. The model
    chapters:
      - file: book/model/1_architecture
      - file: book/model/2_decision_step
        sections:
          - file: book/model/2_1_sparsemax
          - file: book/model/2_2_attentive_transformer
          - file: book/model/2_3_feature_transformer
      - file: book/model/3_mask_aggregation
      - file: book/model/4_ghost_batches
      - file: book/model/5_decoder
      - file: book/from_an_empty_file
  - caption: II. Using it
    chapters:
      - file: book/using/6_training
      - file: book/using/7_your_own_table
      - file: book/using/8_trusting_a_mask
  - caption: III. Reproducing the paper
    chapters:
      - file: book/reproducing/9_synthetic
      - file: book/reproducing/10_real_data
      - file: book/reproducing/11_beyond_the_paper
  - caption: IV. Teaching it
    chapters:
      - file: book/teaching/12_drawing_tabnet
      - file: book/teaching/cheat_sheet
  - caption: Reference
    chapters:
      - file: book/start_here
      - file: book/reference/estimators
      - file: book/reference/tables
      - file: book/reference/recipes
      - file: book/reference/reproduce
      - file: book/reference/teaching
      - file: book/reference/api
      - file: book/reference/paper
      - file: book/reference/notation
      - file: book/reference/glossary
      - file: book/reference/diagrams
      - file: book/reference/benchmarks
      - file: book/reference/data
      - file: book/reference/credits
      - file: book/reference/contributing
