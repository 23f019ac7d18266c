PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

.PHONY: install demo test test-slow lint reference leaderboard

install: $(INSTALLED)

$(INSTALLED): requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	touch $@

demo: $(INSTALLED)
	$(BIN)/lingprof run HuggingFaceTB/SmolLM2-135M-Instruct --quick

test: $(INSTALLED)
	$(PYTEST) -m "not slow"

test-slow: $(INSTALLED)
	$(PYTEST) -m slow

reference: $(INSTALLED)
	$(BIN)/python docs/make_reference.py

# Hours on a CPU. Run it again to resume.
leaderboard: DATASET = --dataset lingprof-leaderboard
leaderboard: $(INSTALLED)
	$(BIN)/lingprof build paper-generations $(DATASET)
	$(BIN)/lingprof generate HuggingFaceTB/SmolLM2-135M-Instruct --samples 50 $(DATASET)
	$(BIN)/lingprof generate HuggingFaceTB/SmolLM2-360M-Instruct --samples 15 $(DATASET)
	$(BIN)/lingprof generate HuggingFaceTB/SmolLM2-1.7B-Instruct --samples 3 $(DATASET)
	$(BIN)/lingprof evaluate $(DATASET)
	$(BIN)/lingprof build leaderboard evaluation/leaderboard.json $(DATASET)
	$(BIN)/python docs/make_leaderboard.py

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
