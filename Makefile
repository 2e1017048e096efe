PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
export PYTHONPATH := $(CURDIR)/generated:$(CURDIR)/runtime:$(CURDIR)/codegen

.PHONY: demo test lint format generate tables clean

demo: $(VENV)/.base  ## convert the example model and check it; needs no Paddle
	$(BIN)/python -m pd2onnx tests/example/model -o build/example.onnx
	$(BIN)/python tests/example/check.py build/example.onnx

test: lint
	$(BIN)/python -m pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

format: $(VENV)/.dev
	$(BIN)/ruff check --fix --select I .
	$(BIN)/ruff format .

generate: $(VENV)/.base  ## specs/ to generated/ and the reference pages
	$(BIN)/python -m pd2onnx_codegen

tables: $(VENV)/.dev  ## ONNX's schemas and ONNX Runtime's kernels, from the installed versions
	$(BIN)/python tools/onnx_tables.py

clean:
	rm -rf $(VENV) build .mypy_cache .ruff_cache .pytest_cache *.egg-info

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q -e '.[verify]'
	touch $@

$(VENV)/.dev: $(VENV)/.base requirements-dev.txt
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	touch $@
