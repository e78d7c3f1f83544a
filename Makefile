PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo run test lint bench models

install: .venv/installed

# On Linux, PyPI's torch brings gigabytes of CUDA, so PyTorch's CPU build is tried first,
# unless pip has been told where to look.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	@echo "Installing Taxipot into .venv; the first time takes a minute or two."
	@[ -n "$$PIP_INDEX_URL$$PIP_FIND_LINKS" ] || $(BIN)/pip install --quiet --retries 0 --timeout 10 --no-deps \
		--index-url https://download.pytorch.org/whl/cpu torch==2.13.0 2>/dev/null \
		|| echo "Warning: download.pytorch.org gave no CPU build of torch, so PyPI's is next. On Linux that brings" \
		"gigabytes of CUDA that Taxipot never uses. To avoid it, press Ctrl-C and set PIP_FIND_LINKS to a folder" \
		"that holds the CPU wheel." >&2
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@

demo: install
	@$(BIN)/taxipot demo

run: install
	@$(BIN)/taxipot run

# The workers fill the cores, so each keeps to one thread. Without bytecode files, each of the processes
# that the tests start would compile Taxipot again.
test: install
	OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 5 --dist worksteal

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# make models DATA=folder rebuilds the shipped reader and follower; docs/model-card.md names the folder's files.
models: install
	$(BIN)/taxipot train $(foreach file,everyday.txt english.txt long.txt ratings_train.txt ynat.tsv,--everyday "$(DATA)/$(file)") \
		--epochs 36 --batch-size 48 --taxi-bias -1 --test benchmarks/data/dev.jsonl --out models/reader
	cp models/reader/* ml/pretrained
	$(BIN)/python -m ml.conversation.learnt --everyday "$(DATA)/everyday.txt" --everyday "$(DATA)/english.txt"

# make bench ROWS="backlog help" EVERYDAY=lines.txt; docs/benchmarks.md names the rows.
bench: .venv/installed-bench
	@$(BIN)/python -m benchmarks $(ROWS) $(if $(EVERYDAY),--everyday "$(EVERYDAY)")

.venv/installed-bench: .venv/installed
	$(BIN)/pip install --quiet --editable '.[bench]'
	@touch $@
