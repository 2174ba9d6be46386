# Each target sets up .venv and builds the C code in place when it needs to. ARGS goes to the tool.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
EXTRAS := test bench lint checks
BUILD_INPUTS := pyproject.toml setup.py build_ffi.py $(shell find csrc -name '*.[ch]')
C_FILES = $(shell find csrc bench checks tools -name '*.[ch]')

.PHONY: demo test test-arm bench arm-cost checks dudect fuzz lint format tables setup clean

demo: $(VENV)/with-nothing
	$(BIN)/python examples/demo.py

test: $(VENV)/with-test
	$(BIN)/python -m pytest $(ARGS)

test-arm:
	tools/test-arm

bench: $(VENV)/with-bench
	$(BIN)/python -m pytest bench
	$(BIN)/python -m bench $(ARGS)

arm-cost: $(VENV)/with-bench
	$(BIN)/python -m tools.arm_cost $(ARGS)

checks: $(VENV)/with-test $(VENV)/with-checks
	$(BIN)/python -m pytest checks $(ARGS)

dudect fuzz: $(VENV)/with-nothing
	$(BIN)/python -m checks.$@ $(ARGS)

lint: $(VENV)/with-lint $(VENV)/with-test $(VENV)/with-bench
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@echo clang-format --dry-run && $(BIN)/clang-format --dry-run -Werror $(C_FILES)

format: $(VENV)/with-lint
	$(BIN)/ruff format .
	@echo clang-format -i && $(BIN)/clang-format -i $(C_FILES)

tables:
	$(PYTHON) -m tools.tables

# Everything at once, so that the C code is built only once.
setup: | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[$(shell echo $(EXTRAS) | tr ' ' ,)]"
	touch $(addprefix $(VENV)/with-,nothing $(EXTRAS))

clean:
	rm -rf $(VENV) build dist nccsign.egg-info nccsign/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/with-%: $(BUILD_INPUTS) | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".$(filter-out [nothing],[$*])"
	touch $@ $(VENV)/with-nothing
