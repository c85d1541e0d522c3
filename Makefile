PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
# Browser tests spend much of their time waiting, so three workers suit two cores.
PARALLEL := --numprocesses 3 --dist worksteal

.PHONY: run test test-postgresql lint bench

run: $(READY)
	$(BIN)/frontier serve $(ARGS)

test: $(READY)
	$(BIN)/pytest $(PARALLEL) $(ARGS)

test-postgresql: $(READY)
	$(BIN)/pytest $(PARALLEL) --postgresql tests/app $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m benchmarks.quiz
	$(BIN)/python -m benchmarks.interfaces
	$(BIN)/python -m benchmarks.throughput
	$(BIN)/python -m benchmarks.exam_day
	$(BIN)/python -m benchmarks.crashes
	$(BIN)/python -m benchmarks.printing
	$(BIN)/python -m benchmarks.course

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	touch $@
