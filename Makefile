PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
AXE_VERSION := 4.14.1
AXE := .venv/axe-core/axe.min.js
# Browser tests spend much of their time waiting, so three workers suit two cores.
PARALLEL := --numprocesses 3 --dist worksteal

.PHONY: run test test-accessibility test-postgresql lint bench

run: $(READY)
	$(BIN)/frontier serve $(ARGS)

test: $(READY)
	$(BIN)/pytest $(PARALLEL) $(ARGS)

test-postgresql: $(READY)
	$(BIN)/pytest $(PARALLEL) --postgresql tests/app $(ARGS)

test-accessibility: $(READY) $(AXE)
	$(BIN)/pytest $(PARALLEL) tests/browser/sweep $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m benchmarks.quiz
	$(BIN)/python -m benchmarks.solver
	$(BIN)/python -m benchmarks.instances
	$(BIN)/python -m benchmarks.everything
	$(BIN)/python -m benchmarks.throughput
	$(BIN)/python -m benchmarks.exam_day
	$(BIN)/python -m benchmarks.crashes
	$(BIN)/python -m benchmarks.printing

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	touch $@

# Without npm the sweep is skipped, or fails in CI.
$(AXE): Makefile | $(READY)
	-mkdir -p $(@D) && cd $(@D) && npm pack --silent axe-core@$(AXE_VERSION) \
	  && tar -xzmf axe-core-$(AXE_VERSION).tgz --strip-components 1 package/axe.min.js
