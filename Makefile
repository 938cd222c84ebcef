PYTHON ?= python3
BIN = .venv/bin
# -P keeps the root, and so our code.py, off the import path.
WORKSHOP = $(BIN)/python -P -m workshop
PYODIDE = sim/workshop/site/node_modules

.PHONY: sim site test lint pico soak bench record pictures font tables strength

sim: .venv/has-sim
	$(BIN)/cribboard sim $(ARGS)

site: .venv/has-sim $(PYODIDE)
	$(WORKSHOP).site

test: .venv/has-test $(if $(shell command -v npm),$(PYODIDE))
	PYTHONWARNDEFAULTENCODING=1 $(BIN)/pytest -n auto --ignore=tests/emulated $(ARGS)

lint: .venv/has-test .venv/has-lint .venv/has-bench
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy boot.py code.py safemode.py lib sim

pico: .venv/has-test
	$(if $(CIRCUITPYTHON_UF2),,$(error Set CIRCUITPYTHON_UF2 to a CircuitPython image for a Pico or a Pico 2))
	$(BIN)/pytest -n auto tests/emulated $(ARGS)

soak: .venv/has-test
	CRIBBOARD_SOAK=1 $(BIN)/pytest -n auto $$(grep -rl --include="test_*.py" SOAK tests/firmware tests/sim)

bench: .venv/has-test .venv/has-bench $(PYODIDE)
	$(WORKSHOP).benchmark $(ARGS)

record: .venv/has-test
	$(BIN)/pytest -n auto --record-boards

pictures font tables strength: .venv/has-test
	$(WORKSHOP).$@ $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed")'
	$(PYTHON) -P -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.$(filter-out [sim],[$*])'
	@touch $@

$(PYODIDE): sim/workshop/site/precompile.mjs

%/node_modules: %/package.json
	cd $(dir $@) && npm install --no-package-lock --no-audit --no-fund
	@touch $@
