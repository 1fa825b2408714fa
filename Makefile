PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
NOTEBOOKS := $(wildcard book/*.ipynb book/*/*.ipynb)

# Two workers with a thread each beat one worker with two threads.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2

.PHONY: book lab slides pdf release-check test lint unit notebooks browser bench bench-accuracy clean
.NOTPARALLEL:

book: $(INSTALLED)
	rm -rf _build/html
	$(BIN)/jupyter-book build -W -n --keep-going --all .

lab: $(INSTALLED)
	PATH="$(CURDIR)/$(BIN):$$PATH" jupyter lab book

slides: book
	@echo "The talk is one file: _build/html/slides.html"

pdf: book
	$(BIN)/python -m tools.pdf

release-check: $(INSTALLED)
	$(BIN)/python -m tools.release_check

test: lint unit notebooks browser

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

unit: $(INSTALLED)
	$(PYTEST) -m "not browser"

notebooks: $(INSTALLED)
	$(if $(NOTEBOOKS),$(PYTEST) --nbmake --nbmake-timeout=600 $(NOTEBOOKS))

browser: book
	$(PYTEST) -m browser tests/book

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.speed

bench-accuracy: $(INSTALLED)
	$(BIN)/python -m benchmarks.accuracy

clean:
	rm -rf _build

$(INSTALLED): requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt
	touch $@
