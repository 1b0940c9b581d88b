PORT ?= 8000
# Passed on to pytest or uv, as in: make test ARGS="tests/annotation -k blind"
ARGS ?=
PYTHON ?= $(shell for name in python3 python3.15; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null && echo $$name && break; done)

BIN := .venv/bin
ON_SQLITE := DATABASE_URL= REDIS_URL=
# Loading the settings creates a data folder, which for a check must not be the user's own.
APART := $(ON_SQLITE) REVIEWBENCH_HOME=.venv/lint-data
# The accessibility checker comes from npm. Without npm, its test skips.
AXE := $(if $(shell command -v npm),.venv/node_modules/axe-core)
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.15 --no-header --no-annotate

.PHONY: run test lint lock translations

run: .venv/run.installed
	$(ON_SQLITE) $(BIN)/reviewbench serve --demo --port $(PORT)

# A file's tests stay in one worker, so that they share their servers and browsers.
test: .venv/dev.installed $(AXE)
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(APART) $(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(APART) $(BIN)/python manage.py makemigrations --check --dry-run
	$(APART) $(BIN)/python manage.py spectacular --validate --fail-on-warn --file /dev/null

translations: .venv/dev.installed
	$(BIN)/python -m tests.translations

lock: | $(BIN)/uv
	$(COMPILE) pyproject.toml --output-file requirements/run.txt $(ARGS)
	$(COMPILE) pyproject.toml --group dev --constraints requirements/run.txt --output-file requirements/dev.txt $(ARGS)

.venv/run.installed .venv/dev.installed: .venv/%.installed: requirements/%.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch .venv/run.installed $@ # either lock holds all that is needed to run

.venv/node_modules/axe-core: | $(BIN)/pip
	npm install --silent --no-save --ignore-scripts --prefix .venv axe-core@4.14.2

$(BIN)/uv: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check uv

$(BIN)/pip:
	$(or $(PYTHON),$(error Python 3.15 or newer was not found. Name it: make PYTHON=/path/to/python)) -m venv .venv
