PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test test-windows lint wheels bench fuzz

demo: .venv/base
	$(BIN)/sitewalk demo

test: .venv/test
	$(BIN)/pytest --numprocesses 4 --dist worksteal $(ARGS)

test-windows: .windows/ready
	PYTHONUTF8=1 tools/windows -m pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/test .venv/lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/mypy --strict --platform win32 --cache-dir .mypy_cache/win32 src
	$(BIN)/lint-imports
	npm run --silent lint

wheels: .venv/wheels
	$(BIN)/python tools/wheels.py

bench: .venv/test .venv/bench
	$(BIN)/python -m bench.setup $(ARGS)
	tools/loopback-only $(BIN)/python -m bench $(ARGS)

fuzz: .venv/bench
	$(BIN)/python -m bench.fuzz $(ARGS)

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/test .venv/lint .venv/bench .venv/wheels: .venv/base
	$(BIN)/pip install --quiet --editable '.[$(@F)]'
	touch $@

.windows/ready: pyproject.toml
	tools/windows setup
	touch $@

node_modules: package.json
	npm install --silent --no-package-lock
	touch $@
