# Each target first sets up what it needs. ARGS goes to its command: make run ARGS=--lan

PYTHON ?= python3
BIN := .venv/bin
# Some machines set it, and every server that the tests start would then compile all the sources again.
unexport PYTHONDONTWRITEBYTECODE
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
scripts = $(basename $(notdir $(sort $(wildcard tests/benchmarks/$(1)_*.py))))
run_scripts = echo $(1) | xargs -n 1 -P $(2) sh -c \
	'report=$$($(BIN)/python -m tests.benchmarks.$$0 2>&1); status=$$?; printf "== $$0\n%s\n" "$$report"; exit $$status'
# These bound no wait, only processor time, memory or what is stored, so two run at a time. The longest come first.
SHARING := $(addprefix bench_,export labelling faults stepping reader symbols coa shapes handwriting algorithms)

PYTEST := $(ONE_THREAD) $(BIN)/pytest
# A file stays with one worker, since its tests share fixtures. Each worker has its own database, servers and browser,
# which it starts only once if the files keep their order.
WORKERS ?= 2
PARALLEL = -n $(WORKERS) --dist loadfile --no-loadscope-reorder

.PHONY: run test test-quick test-faults test-engines test-cluster lint bench accuracy

run: .venv/run.stamp
	$(BIN)/sketchsite serve $(ARGS)

test: .venv/compiled.stamp
	.ci/install chromium-headless-shell dot ps
	$(PYTEST) $(PARALLEL) -m "not faults and not engines" $(ARGS)

# For the edit loop: no server or browser, the last failures first, and it stops at the first failure.
test-quick: .venv/compiled.stamp
	.ci/install dot
	$(PYTEST) $(PARALLEL) -m "not server" --failed-first -x $(ARGS)

# Killed processes, full disks, upgrades from each release, the wheel, and two servers on a PostgreSQL and a Redis that restart.
test-faults: .venv/compiled.stamp
	.ci/install postgres redis-server npm chromium-headless-shell ps
	$(PYTEST) $(PARALLEL) -m faults $(ARGS)

# Drawing and working offline in WebKit and Firefox. One that cannot be installed is skipped, and named.
test-engines: .venv/compiled.stamp
	-.ci/install WebKitWebDriver Xvfb firefox-esr geckodriver
	$(PYTEST) -rsfE tests/engines $(ARGS)

# The tests that use the database, again on a private PostgreSQL and Redis. Two workers would share that Redis.
test-cluster: .venv/dev.stamp
	.ci/install postgres redis-server
	$(ONE_THREAD) $(BIN)/python -m tests.services $(BIN)/pytest -m database $(ARGS)

lint: .venv/dev.stamp node_modules/lint.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run lint

bench: .venv/compiled.stamp
	@export $(ONE_THREAD); $(call run_scripts,$(filter-out $(SHARING),$(call scripts,bench)),1); alone=$$?; \
	$(call run_scripts,$(SHARING),2) && exit $$alone

accuracy: .venv/dev.stamp
	@$(call run_scripts,$(call scripts,accuracy),1)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	test -x $(BIN)/sketchsite || $(BIN)/pip install --quiet --disable-pip-version-check --no-deps -e .
	touch $@

.venv/dev.stamp: requirements-dev.txt .venv/run.stamp
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@

# Numba keeps what it compiles. Without this, each worker and its first server would compile the same loops.
.venv/compiled.stamp: .venv/dev.stamp
	$(BIN)/python -c "from recognition.graphs.warming import warm_up; warm_up()" & \
	$(BIN)/python -c "from sketchsite.symbols.readers import warm_up; warm_up()"; wait
	touch $@

node_modules/lint.stamp: package.json $(wildcard package-lock.json)
	.ci/install npm
	npm install --no-save --no-audit --no-fund
	touch $@
