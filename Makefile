PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -c constraints.txt
BENCHMARKS ?= $(basename $(notdir $(wildcard benchmarks/[a-z]*.py)))

.PHONY: all test lint bench docs

all: .venv/installed
	$(BIN)/hustings build

test: lint
	$(BIN)/pytest -n 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint dbt_project

bench: .venv/installed-dev
	@set -e; for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python -m benchmarks.$$name; done

docs: .venv/installed-dev
	$(BIN)/python -m tests.table_reference > docs/tables.md

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable ".[dev,dask]"
	touch $@ .venv/installed
