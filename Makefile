PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Paddle 2.6.2 exports the legacy format. It has no build for Python 3.13 or later.
LEGACY ?= .venv-legacy
PYTHON_FOR_LEGACY ?= $(PYTHON)
# Paddle 1.8.5 needs Python 3.7, which micromamba provides.
PADDLE1 ?= .venv-paddle1
CONDA ?= .venv-conda
# Earlier releases of Paddle 3, each laid over the main environment.
PADDLE3 ?= .venv-paddle3
PADDLE3_RELEASES ?= 3.0.0 3.1.1 3.2.2
FUZZ ?= .venv-fuzz
FUZZ_TARGETS ?= pir programdesc weights specs rewrites configuration samples
FUZZ_SECONDS ?= 600
PD2ONNX_ENGINES ?= $(CURDIR)/.venv-engines
ON_ENGINES = PD2ONNX_ENGINES="$(PD2ONNX_ENGINES)" ENGINES="$(ENGINES)" $(BIN)/python
export LEGACY_PYTHON := $(abspath $(LEGACY))/bin/python
export PADDLE1_PYTHON := $(abspath $(PADDLE1))/bin/python
export PYTHONPATH := $(CURDIR)/generated:$(CURDIR)/runtime:$(CURDIR)/codegen

.PHONY: demo test mutate bench-int8 bench-growth test-paddle1 test-paddle3 test-conda fuzz test-all-opsets test-engines engines probe lint format generate tables bench clean

demo: $(VENV)/.base  ## convert the example models, check one, and show the other a picture; needs no Paddle
	$(BIN)/python -m pd2onnx tests/example/model -o build/example.onnx
	$(BIN)/python tests/example/check.py build/example.onnx
	$(BIN)/python -m pd2onnx tests/example/reader -o build/reader.onnx --preprocess rgb --postprocess
	$(BIN)/python tests/example/show.py tests/example/line.png
	$(BIN)/python -m pd2onnx run build/reader.onnx --input tests/example/line.png

test: lint $(LEGACY)/.ready
	$(BIN)/python -m pytest -q -n auto

test-paddle1: $(VENV)/.dev $(PADDLE1)/.ready  ## against Paddle 1.8.5; needs micromamba
	$(BIN)/python -m pytest -q -n auto tests/paddle1

mutate: $(VENV)/.dev  ## break the specs on purpose; MUTATE="--one-in 10" samples, MUTATE=specs/ops/loss selects
	$(BIN)/python -m tests.mutation $(MUTATE)

bench-int8: $(VENV)/.dev  ## what int8 does to PP-OCR's trained models; REC=folder DET=folder
	$(BIN)/python -m tests.benchmarks.int8 $(addprefix --rec ,$(REC)) $(addprefix --det ,$(DET))

bench-growth: $(VENV)/.dev  ## how the cost of converting grows, and what refusing an excess costs
	$(BIN)/python -m tests.benchmarks.growth

test-conda: $(VENV)/.dev  ## install a wheel and a git URL on the newest Python of conda-forge; needs micromamba
	test -d $(CONDA) || micromamba create -q -y -p "$(abspath $(CONDA))" -c conda-forge python
	INSTALL_INTO_PYTHON="$(abspath $(CONDA))/bin/python" $(BIN)/python -m pytest -q tests/project/test_installation.py

test-paddle3: $(PADDLE3_RELEASES:%=$(PADDLE3)/%/.ready)  ## the ops that have changed, against earlier releases
	for release in $(PADDLE3_RELEASES); do \
	  PYTHONPATH="$(abspath $(PADDLE3))/$$release:$(PYTHONPATH)" $(BIN)/python -m pytest -q tests/paddle3 || exit 1; \
	done

test-all-opsets: $(VENV)/.dev  ## the rules' examples at every opset from 9 to 23
	$(BIN)/python -m pytest -q -n auto tests/rules tests/lower --opsets all

engines: $(VENV)/.dev  ## install each engine into an environment of its own; ENGINES="a b" selects
	$(BIN)/python -m tools.install_engines "$(PD2ONNX_ENGINES)" $(ENGINES)

test-engines: engines
	$(ON_ENGINES) -m pytest -q tests/engines

probe: engines  ## rewrite the `probed` section of the files in specs/engines
	$(ON_ENGINES) -m tools.probe $(ENGINES)

fuzz: $(VENV)/.dev $(LEGACY)/.ready $(FUZZ)/.ready  ## each reader for ten minutes; findings go to build/fuzz
	$(BIN)/python -m tests.fuzz.seeds build/fuzz/seeds
	$(FUZZ)/bin/python -m tests.fuzz $(FUZZ_TARGETS) --seconds $(FUZZ_SECONDS) --work build/fuzz

bench: $(VENV)/.dev  ## compare with p2o and paddle2onnx; MODELS="folder ..." adds models, ONLY="conversion latency" selects
	$(BIN)/python -m tools.install_engines "$(PD2ONNX_ENGINES)" openvino
	$(ON_ENGINES) -m tests.benchmarks $(addprefix --only ,$(ONLY)) $(MODELS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

format: $(VENV)/.dev
	$(BIN)/ruff check --fix --select I .
	$(BIN)/ruff format .

generate: $(VENV)/.base  ## specs/ to generated/ and the reference pages
	$(BIN)/python -m pd2onnx_codegen

tables: ENGINES = $(basename $(notdir $(wildcard specs/engines/onnxruntime-[0-9]*.yaml)))
tables: engines  ## ONNX's schemas, and the kernels of each release of ONNX Runtime
	$(ON_ENGINES) -m tools.onnx_tables

clean:
	rm -rf $(VENV) $(LEGACY) $(PADDLE1) $(PADDLE3) $(CONDA) $(FUZZ) .venv-engines build .mypy_cache .ruff_cache .pytest_cache *.egg-info

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q -e '.[pictures]'
	touch $@

$(VENV)/.dev: $(VENV)/.base requirements-dev.txt
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	touch $@

$(LEGACY)/.ready: requirements-legacy.txt
	$(PYTHON_FOR_LEGACY) -m venv $(LEGACY)
	$(LEGACY_PYTHON) -m pip install -q -r requirements-legacy.txt
	touch $@

$(PADDLE1)/.ready: requirements-paddle1.txt
	micromamba create -q -y -p "$(abspath $(PADDLE1))" -c conda-forge python=3.7 pip
	$(PADDLE1_PYTHON) -m pip install -q -r requirements-paddle1.txt
	touch $@

$(PADDLE3)/%/.ready: | $(VENV)/.dev
	$(BIN)/python -m pip install -q --no-deps --target $(@D) paddlepaddle==$* astor decorator
	touch $@

$(FUZZ)/.ready: pyproject.toml
	$(PYTHON) -m venv $(FUZZ)
	$(FUZZ)/bin/python -m pip install -q -e . atheris==3.0.0
	touch $@
