title: TabNet, step by step
author: the tabnet-edu contributors
copyright: "2027"

only_build_toc_files: true
exclude_patterns: [_build, ".*", venv, tests, "**.ipynb_checkpoints"]

execute:
  execute_notebooks: cache # book/_ext/execution.py chooses where
  timeout: 600
  stderr_output: warn # a warning printed by a chapter fails the build

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, sphinx.ext.viewcode]
  local_extensions:
    diagrams: book/_ext
    docstrings: book/_ext
    execution: book/_ext
    offline: book/_ext
    slides: book/_ext
  config:
    templates_path: [book/_ext/templates]
    html_static_path: [book/_static]
    html_css_files: [book.css, mermaid.css, print.css]
    html_js_files: [explorable.js]
    html_favicon: book/_static/favicon.svg
    html_context: { default_mode: auto } # without it every page logs an error
    myst_fence_as_directive: [mermaid]
    myst_heading_anchors: 3
    mathjax_path: mathjax/tex-mml-chtml.js
    nb_ipywidgets_js: {}
    nb_render_markdown_format: myst
    nb_merge_streams: true
    nb_code_prompt_show: Show the code that draws this
    nb_code_prompt_hide: Hide the code
    nb_execution_show_tb: true
    autodoc_member_order: bysource
    autodoc_typehints: description
    autodoc_typehints_description_target: documented
    napoleon_numpy_docstring: false
    napoleon_use_ivar: true
    # Other projects' types cannot be linked without fetching their inventories.
    nitpick_ignore_regex:
      - ["py:.*", '(collections|enum|matplotlib|numpy|np|os|pandas|pd|pathlib|scipy|sklearn|torch|nn|typing)\..*']
      - ["py:.*", "Any|ArrayLike|Axes|DataFrame|Figure|Module|NDArray|Path|Self|Series|Tensor|ndarray"]
      - ["py:class", "tabnet_edu.tables.schema.Schema"] # described in prose, in tables.md
