# Each target is the `clutch` command of the same name. OPTIONS= is passed on to it.
# Where that command is not installed, it is built from the copy in vendor/.

CARGO = $(if $(shell cargo --version 2>/dev/null),cargo,rustup run --install stable cargo)
VENDORED = $(CARGO) run --manifest-path vendor/clutch/cli/Cargo.toml --target-dir "$${CARGO_TARGET_DIR:-target}" --
CLUTCH ?= $(if $(shell command -v clutch),clutch,$(VENDORED))

.PHONY: run build test disc debug doctor
run build test disc debug doctor:
	$(CLUTCH) $@ $(OPTIONS)
