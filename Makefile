ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

.PHONY: demo test format docs

demo: .venv/.installed
	"$(BIN)/oa" check examples/cards.csv --book examples/card-policy.yaml

test: .venv/.installed-dev
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"
	"$(BIN)/python" -m pytest -n 2

format: .venv/.installed-dev
	"$(BIN)/ruff" check --fix-only .
	"$(BIN)/ruff" format .

docs: .venv/.installed-dev
	"$(BIN)/oa" eval --split holdout --output evaluations/results/holdout.json
	"$(BIN)/python" -m openassert_evaluations.pages

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.installed: TARGET = .[model]
.venv/.installed-dev: TARGET = .[dev]
.venv/.installed .venv/.installed-dev: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	"$(BIN)/python" -m pip install --quiet --disable-pip-version-check -c constraints.txt -e "$(TARGET)"
	"$(BIN)/python" -m compileall -q engine
	echo installed > $@
