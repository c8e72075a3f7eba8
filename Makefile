PYTHON ?= python3
EDITION ?= $(shell $(BIN)/python -c 'from booksite.contents import Book; print(Book().editions[0])')
HOST = 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
READY := .venv/.ready
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: serve book lab test lint refresh words bench

serve: book
	$(BIN)/python -m booksite.serve --host $(HOST) --port $(PORT)

book: $(READY)
	$(BIN)/python -m booksite.build

lab: $(READY)
	export EVALCORE_LANGUAGE=$(EDITION) && \
	$(BIN)/python -m booksite.notebooks notebooks/$$EVALCORE_LANGUAGE && \
	$(BIN)/python -m booksite.lab --ip=$(HOST) notebooks/$$EVALCORE_LANGUAGE

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

refresh: $(READY)
	$(BIN)/python -m booksite.refresh

words: $(READY)
	$(BIN)/python -m booksite.catalogues

bench: book
	$(BIN)/python -m benchmarks

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	@$(BIN)/python -c 'import sys; sys.version_info >= (3, 15) or sys.exit("The book needs Python 3.15 or newer. Delete .venv, and run make again with PYTHON=python3.15.")'
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@
