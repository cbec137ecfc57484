# Each target sets up .venv by itself. On Windows, use the commands in the README.

PYTHON ?= python3
JOBS ?= 3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary --constraint constraints.txt --editable
# Whoever installed a PostgreSQL driver keeps one through upgrades.
EXTRA := $(if $(wildcard .venv/lib/*/site-packages/psycopg),[postgres])
NO_TOKEN := $(BIN)/python -c 'from bot.config import Settings; exit(bool(Settings().token))' 2>/dev/null

.PHONY: help run setup demo test quick lint bench screenshots portraits catalogues constraints

help:
	@sed -n 's/^\([a-z]*\):.*## /\1|/p' Makefile | awk -F'|' '{printf "make %-12s %s\n", $$1, $$2}'

run: .venv/.run ## Run the bot or, with no token, the demo
	@if $(NO_TOKEN); then $(MAKE) --silent .venv/.demo; fi
	@$(BIN)/guesswho run --or-demo

setup: .venv/.run ## Make the Discord application and save its token
	@$(BIN)/guesswho setup

demo: .venv/.demo ## Play in your browser, with no Discord account
	@$(BIN)/guesswho demo

test: .venv/.dev ## Run the tests; with TEST_POSTGRES_URL, on PostgreSQL too
	$(BIN)/python -m pytest -n $(JOBS) --dist worksteal $(ARGS)

quick: .venv/.dev ## Run the tests that are not marked slow
	$(BIN)/python -m pytest -n $(JOBS) --dist worksteal -m "not slow" $(ARGS)

lint: .venv/.dev ## Check style, types and layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev ## Measure speed and memory
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/.dev ## Retake the pictures in the docs; needs Chromium
	$(BIN)/python -m tests.browser.screenshots

portraits: .venv/.dev ## Redraw the portraits and their disguises
	$(BIN)/python assets/portraits/source/build.py

catalogues: .venv/.dev ## Bring the translations' template up to date, and compile them
	$(BIN)/python -m tests.text.write $(ARGS)

# The last versions of these for Python 3.11 have no wheels for 3.15, where pip is left to choose.
OLD_PINS := contourpy|numpy
constraints: .venv/.dev ## Pin the versions that .venv has
	pins=$$($(BIN)/python -m pip list --format=freeze --exclude guesswho --exclude pip --exclude setuptools) && \
	printf '%s\n' '# The versions that are tested. `make constraints` writes this file.' "$$pins" | \
		sed -E '/^($(OLD_PINS))==/s/$$/; python_version < "3.15"/' > constraints.txt

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the bot in .venv."
	@$(INSTALL) '.$(EXTRA)'
	@touch $@

.venv/.demo: .venv/.run
	@echo "Installing the demo."
	@$(INSTALL) '.[demo]'
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the bot and its development tools in .venv."
	@$(INSTALL) '.[dev]'
	@touch $@ .venv/.run .venv/.demo

# Not $(BIN)/python, which Debian leaves behind when it fails for want of python3-venv.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "guesswho needs Python 3.11 or later, and $(PYTHON) is $$(command -v $(PYTHON) >/dev/null && $(PYTHON) -V 2>&1 || echo missing)."; \
		echo "Install a newer one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.13"; \
		exit 1; }
	@$(PYTHON) -m venv .venv
