PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/ready

.PHONY: demo test lint generate bench clean

demo: $(READY)
	mkdir -p build
	$(BIN)/c89 -O2 examples/primes.c -o build/primes
	build/primes

# The tests start c89 over and over. Where Python may not keep bytecode by itself, as in many
# containers, each start would compile the sources again and take three times as long.
test: $(READY)
	$(BIN)/python -m compileall -q contracts core plugins src/c89/__init__.py
	$(BIN)/pytest -q -n auto --dist worksteal

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy examples
	$(BIN)/lint-imports

# Remakes the committed files that are derived from the grammars and the contracts.
generate: $(READY)
	$(BIN)/python -m c89.plugins.lex_lark.generate
	$(BIN)/python -m c89.plugins.parse_lark.generate
	$(BIN)/python -m tools.generate
	$(BIN)/python -m tools.conformance
	$(BIN)/python -m tools.diagnostics
	$(BIN)/python -m tools.definitions

# Timings mean little on an editable install, which is never compiled.
bench:
	$(PYTHON) -m venv build/bench
	build/bench/bin/pip install --quiet '.[cluster]'
	build/bench/bin/python -m bench.measure
	build/bench/bin/python -m bench.passes
	build/bench/bin/python -m bench.growth
	build/bench/bin/python -m bench.cluster

clean:
	rm -rf $(VENV) build dist

$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
