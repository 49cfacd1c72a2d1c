PYTHON ?= python3
BIN := .venv/bin
# The folder of real data that tests, benchmarks and studies read; see docs/architecture.md.
COMPETE_SHARED ?=
DATA ?= $(COMPETE_SHARED)/data/kaggle.zip
ODDS ?= $(COMPETE_SHARED)/data/odds/tourney_odds.csv
PLAYERS ?= $(COMPETE_SHARED)/data/players/player_games.csv.gz
PICKS ?= $(COMPETE_SHARED)/data/odds/picks
export COMPETE_SHARED

.PHONY: install demo lint test test-install bench paper tune stopping article pools

install: .venv/.installed

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.dev .venv/.bench: .venv/.%: .venv/.installed
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[$*]'
	touch $@

demo: install
	$(BIN)/compete demo

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --dist loadfile

test-install: .venv/.dev
	$(BIN)/pytest tests/installation.py

bench: .venv/.dev .venv/.bench
	$(BIN)/python -m tests.benchmarks $(ONLY)

paper: install
	$(BIN)/python -m studies.paper "$(DATA)" "$(ODDS)" paper

tune: install
	$(BIN)/python -m studies.tune "$(DATA)"
	$(BIN)/python -m studies.absences "$(DATA)" "$(PLAYERS)"

stopping: install
	$(BIN)/python -m studies.stopping "$(DATA)"

article: install
	$(BIN)/python -m studies.article "$(DATA)" "$(PLAYERS)"

pools: install
	$(BIN)/python -m studies.pools "$(DATA)" "$(PICKS)"
