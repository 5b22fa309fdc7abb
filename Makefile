# make run [FETCH=1] [DATA="dir ..."] [PORT=8000]   the whole site, until Ctrl-C
# make install | test | test-fast | lint | bench | dist | lock

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header

# Stamps, so that nothing is installed, and no network is needed, until a requirement changes.
RUNTIME := .venv/runtime.stamp
TOOLS := .venv/tools.stamp

.PHONY: install run test test-fast lint bench dist lock

install: $(RUNTIME)

run: $(RUNTIME)
	@exec $(BIN)/arena up $(if $(PORT),--port $(PORT)) $(if $(filter-out 0,$(FETCH)),--fetch) \
		$(addprefix --ingest ,$(DATA))

test: $(TOOLS)
	@$(BIN)/python -m tests.support.chromium
	@$(BIN)/python -m tests.support.redis_server
	@$(BIN)/python -m tests.support.latex
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal $(ARGS)

test-fast: $(TOOLS)
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal -m "not slow" $(ARGS)

lint: $(TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/arena makemigrations --check --dry-run

bench: $(TOOLS)
	@$(BIN)/python -m tests.support.chromium
	$(BIN)/python -m tests.speed $(ARGS)

# Two wheels: the whole site, and the rules, commands and adapters alone.
dist: $(TOOLS)
	rm -f dist/spatial_arena*.whl
	$(BIN)/python -m hatchling build --target wheel --directory dist
	cd lite && ../$(BIN)/python -m hatchling build --target wheel --directory ../dist

# Needs uv. Run it after changing the dependencies in pyproject.toml.
lock:
	$(LOCK) --output-file requirements.txt
	$(LOCK) --extra dev --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Spatial Arena needs Python 3.11 or later: name one with PYTHON=..." >&2; exit 2; }
	$(PYTHON) -m venv .venv

$(RUNTIME): requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Spatial Arena in .venv (about a minute, once)"
	@$(PIP) --requirement requirements.txt
	@$(PIP) --no-deps --editable .
	@$(BIN)/python -m compileall -q benchmark_site scoring spatial_arena tasks_app
	@test -n "$$DATABASE_URL" || $(BIN)/python -m benchmark_site.launcher.binaries
	@touch $@

$(TOOLS): requirements-dev.txt | $(RUNTIME)
	@echo "Installing the development tools in .venv"
	@$(PIP) --requirement requirements-dev.txt
	@touch $@
