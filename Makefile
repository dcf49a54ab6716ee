PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --disable-pip-version-check --constraint constraints.txt
PRODUCT := .venv/.product-installed
TOOLS := .venv/.tools-installed
LOCAL := .venv/.local-installed
# From the command line only, since other programs export a MODEL too.
CHOSEN := $(if $(filter command line,$(origin MODEL)),$(MODEL))
WITH_MODEL := $(if $(CHOSEN),env HEARTKEEP_MODEL='$(CHOSEN)' )
SERVED := $(PRODUCT) $(if $(filter local,$(or $(CHOSEN),$(HEARTKEEP_MODEL))),$(LOCAL))

.PHONY: help install run stack test lint ts-pack ts-check lock

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-8s %s\n", $$1, $$2 }' Makefile

install: $(TOOLS) ## Install Heartkeep and its test tools into .venv

run: $(SERVED) ## Serve everything in one process; MODEL=local adds a chat model that runs here
	@exec $(WITH_MODEL)$(BIN)/heartkeep serve $(ARGS)

stack: $(SERVED) ## Run the five services on throwaway Postgres and Redis, without Docker
	@exec $(WITH_MODEL)$(BIN)/python -m deploy.stack $(ARGS)

test: $(TOOLS) ## Run the tests; ARGS go to pytest
	$(BIN)/python -m pytest $(ARGS)

lint: $(TOOLS) ## Check style, types and the boundaries between services
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

ts-pack: $(PRODUCT) ## Build the TypeScript package into dist/; needs Node
	@typescript/pack $(BIN)/python

ts-check: $(TOOLS) ## Build the TypeScript package, and test it in Node and Chromium against a server
	typescript/check $(BIN)/python

# Needs only uv, since a stale constraints.txt can stop the full install.
lock: | $(BIN)/pip ## Bring constraints.txt in step with pyproject.toml; ARGS=--upgrade moves every pin
	@$(PIP) --quiet uv
	echo 'pip>=25.1' | $(BIN)/uv pip compile - pyproject.toml --group test --group lint --quiet --universal \
		--python-version 3.11 --no-annotate --custom-compile-command 'make lock' --output-file constraints.txt $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Heartkeep needs Python 3.11 or later, and '$(PYTHON) --version' says: $$($(PYTHON) --version 2>&1)"; \
		echo "Name another one, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; } >&2
	$(PYTHON) -m venv .venv

$(PRODUCT): pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Heartkeep into .venv; the first time takes a minute or two."
	@$(PIP) --quiet --upgrade pip
	@$(PIP) --quiet --editable .
	@touch $@

$(LOCAL): $(PRODUCT)
	@echo "Installing llama.cpp, to run the local model."
	@$(PIP) --quiet --group local
	@touch $@

$(TOOLS): $(PRODUCT)
	@echo "Installing the test and lint tools."
	@$(PIP) --quiet --group test --group lint
	@touch $@
