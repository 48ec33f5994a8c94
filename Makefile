PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/.app
	$(BIN)/emo-demo app

test: .venv/.dev
	$(BIN)/python -m pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# On Linux, PyPI's torch brings gigabytes of CUDA, so PyTorch's own CPU build is tried first.
.venv/.app: requirements.txt pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	if [ "$$(uname)" = Linux ] && [ -z "$$PIP_FIND_LINKS" ]; then \
		$(BIN)/pip install --index-url https://download.pytorch.org/whl/cpu --retries 1 \
			"$$(grep '^torch==' requirements.txt)" || echo "No CPU build was found; using PyPI's."; \
	fi
	$(BIN)/pip install -e .
	touch $@

.venv/.dev: .venv/.app
	$(BIN)/pip install -e ".[dev]"
	touch $@
