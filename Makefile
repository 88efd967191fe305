# Needs only Python 3.11 to 3.14. Each target builds .venv when it must.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint test-services test-round-trips bench docs constraints

run: .venv/run.stamp
	@$(BIN)/homeroom run --chat --web

# Four workers suit two cores as well, since many tests wait on timers and servers.
test: .venv/dev.stamp
	$(BIN)/pytest -q -n 4 --dist worksteal

lint: .venv/services.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-services: .venv/services.stamp
	tests/services/install
	$(BIN)/python -m tests.services.first_release
	$(BIN)/pytest -q -m services tests/services

# One real round trip each to MLflow, Temporal and llama.cpp.
test-round-trips: .venv/services.stamp
	tests/services/install
	$(BIN)/pytest -q -m ci -n 3 --dist loadfile tests/services

bench: .venv/dev.stamp
	$(BIN)/python -m tests.benchmarks

# Rewrites the pages that are made from the code.
docs: .venv/dev.stamp
	$(BIN)/python -m tests.reference_pages

$(BIN)/python:
	@$(PYTHON) -c 'import sys; v = sys.version_info[:2]; (3, 11) <= v <= (3, 14) or sys.exit("Homeroom needs Python 3.11 to 3.14, and this is %d.%d. Install one, then: make run PYTHON=python3.14" % v)'
	@$(PYTHON) -m venv .venv

run_EXTRAS :=
dev_EXTRAS := [dev]
services_EXTRAS := [dev,mlflow,temporal]

# A larger install holds the smaller ones.
dev_ALSO := .venv/run.stamp
services_ALSO := .venv/run.stamp .venv/dev.stamp

.venv/%.stamp: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Homeroom$($*_EXTRAS) into .venv" >&2
	@$(BIN)/python -m pip install -q -c constraints.txt -e '.$($*_EXTRAS)' >&2 </dev/null
	@$(BIN)/python -m compileall -q agents bot storage
	@touch $@ $($*_ALSO)

# Pins every dependency anew. Needs uv.
constraints:
	uv pip compile -q --upgrade --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml -o constraints.txt
