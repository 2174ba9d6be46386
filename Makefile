# Each target sets up .venv and builds the C code in place when it needs to. ARGS goes to the tool.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
BUILT := $(VENV)/built
EXTRAS := test bench lint checks m4
BUILD_INPUTS := pyproject.toml setup.py build_ffi.py $(shell find csrc -type f)
C_FILES = $(shell find csrc bench checks examples tools -name '*.[ch]' -o -name '*.inc')
PROOFS := checks/prove checks/assembly/test_proof.py
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 10))'
INSTALL_M4_TOOLS := apt-get install -y -qq --no-install-recommends \
    cmake gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm
INSTALL_PROVE_TOOLS := apt-get install -y -qq --no-install-recommends \
    clang llvm-22 qemu-user $(if $(filter x86_64,$(shell uname -m)),gcc-aarch64-linux-gnu libc6-dev-arm64-cross)

.NOTPARALLEL:
.PHONY: demo demo-m4 test test-arm bench arm-cost m4-cost crossing checks dudect fuzz lint format tables
.PHONY: prove setup clean new-python m4-tools prove-tools

demo: $(BUILT)
	$(BIN)/python examples/demo.py

demo-m4: m4-tools $(BUILT)
	cmake -S examples/m4 -B build/demo-m4 --toolchain "$(CURDIR)/cmake/cortex-m4.cmake" >/dev/null
	cmake --build build/demo-m4 >/dev/null
	$(BIN)/python examples/m4/host.py build/demo-m4/device

test: $(VENV)/with-test $(BUILT)
	$(BIN)/python -m pytest $(ARGS)

test-arm: new-python
	PYTHON=$(PYTHON) tools/test-arm $(ARGS)

bench: $(VENV)/with-bench $(BUILT)
	mkdir -p build/bench
	$(BIN)/python -m pytest -q bench --benchmark-quiet --benchmark-json=build/bench/pytest-benchmark.json
	$(BIN)/python -m bench $(ARGS)

arm-cost: $(BUILT)
	$(BIN)/python -m tools.arm_cost $(ARGS)

m4-cost: m4-tools $(VENV)/with-m4 $(BUILT)
	$(BIN)/python -m tools.m4_cost $(ARGS)

crossing: $(BUILT)
	$(BIN)/python -m tools.crossing $(ARGS)

checks: m4-tools $(VENV)/with-test $(VENV)/with-checks $(VENV)/with-m4 $(BUILT)
	$(BIN)/python -m pytest -n auto --dist loadgroup checks tools $(addprefix --ignore=,$(PROOFS)) $(ARGS)

prove: prove-tools m4-tools $(VENV)/with-test $(VENV)/with-m4 $(BUILT)
	$(BIN)/python -m pytest -n auto --dist loadgroup --tb=short $(PROOFS) $(ARGS)

dudect fuzz: $(VENV)/with-test $(BUILT)
	$(BIN)/python -m checks.$@ $(ARGS)

lint: $(VENV)/with-lint $(VENV)/with-test $(VENV)/with-bench $(VENV)/with-m4
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=$(CURDIR) PYRIGHT_PYTHON_IGNORE_WARNINGS=1 $(BIN)/pyright --pythonpath $(BIN)/python --verifytypes nccsign
	@echo clang-format --dry-run && $(BIN)/clang-format --dry-run -Werror $(C_FILES)
	$(BIN)/python -m tools.headers

format: $(VENV)/with-lint
	$(BIN)/ruff format .
	@echo clang-format -i && $(BIN)/clang-format -i $(C_FILES)

tables: | $(VENV)/made
	$(BIN)/python -m tools.tables
	$(BIN)/python -m tools.keccak
	$(BIN)/python -m tools.m4

# For clangd, and so for editors.
compile_commands.json: $(BUILT)
	$(BIN)/python -m tools.headers --database

# Everything at once, so that the C code is built only once.
setup: | $(VENV)/made
	$(BIN)/python -m pip install -q -e ".[$(shell echo $(EXTRAS) | tr ' ' ,)]"
	touch $(addprefix $(VENV)/with-,$(EXTRAS)) $(BUILT)

clean:
	rm -rf $(VENV) build dist nccsign.egg-info nccsign/*.so nccsign/kem/*.so compile_commands.json

new-python:
	@$(PYTHON) $(IS_NEW_ENOUGH) || { \
	    echo "nccsign needs Python 3.10 or later, and $(PYTHON) is not. Install one (docs/install.md)"; \
	    echo "and name it, as in: make PYTHON=python3.12"; exit 1; } >&2

# Root gets them installed, and anyone else the command.
m4-tools:
	@{ command -v cmake && command -v qemu-system-arm && \
	    echo '#include <string.h>' | arm-none-eabi-gcc -E -; } >/dev/null 2>&1 || { \
	    [ "$$(id -u)" = 0 ] && apt-get update -qq && $(INSTALL_M4_TOOLS); } || { \
	    echo "The Cortex-M4 needs CMake, arm-none-eabi-gcc with newlib, and QEMU. On Debian:"; \
	    echo "sudo $(INSTALL_M4_TOOLS)"; exit 1; } >&2

prove-tools:
	@{ command -v clang && command -v llvm-objdump-22 && command -v qemu-aarch64 && \
	    echo '#include <string.h>' | aarch64-linux-gnu-gcc -E -; } >/dev/null 2>&1 || { \
	    [ "$$(id -u)" = 0 ] && apt-get update -qq && $(INSTALL_PROVE_TOOLS); } || { \
	    echo "The proofs need LLVM 22, QEMU and gcc for AArch64. On Debian:"; \
	    echo "sudo $(INSTALL_PROVE_TOOLS)"; exit 1; } >&2

# An environment that is there already is kept, unless its Python is too old.
$(VENV)/made:
	@$(BIN)/python $(IS_NEW_ENOUGH) 2>/dev/null || { \
	    $(MAKE) --no-print-directory new-python && \
	    { $(PYTHON) -m venv --clear $(VENV) || { rm -rf $(VENV); exit 1; }; }; }
	@touch $@

$(VENV)/with-%: pyproject.toml | $(VENV)/made
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@ $(BUILT)

$(BUILT): $(BUILD_INPUTS) | $(VENV)/made
	$(BIN)/python -m pip install -q -e .
	touch $@
