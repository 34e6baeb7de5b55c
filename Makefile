# A thin list of commands; the logic is in the `clutch` command. See docs/setup.md.
#
#   ART=FILE or DIR      your own sprites, with run, build, disc and debug
#   REGION=, LICENCE=    with disc
#   EMULATOR=            mednafen, duckstation or pcsx-redux, with run
#   ONLY=                part of a name, with test and bench

# A new rustup may have no default toolchain.
CARGO := $(if $(shell cargo --version 2>/dev/null),cargo,rustup run --install stable cargo)
CLUTCH := $(CARGO) run --quiet --package psx-clutch-cli --

# These reach the commands through the environment, where neither make nor the shell reads them as code.
MAKEOVERRIDES :=
$(foreach name,ART REGION LICENCE EMULATOR ONLY,$(eval override export $(name) := $$(value $(name))))
ABSOLUTE_ART := case "$$ART" in ""|/*) ;; "~/"*) ART="$$HOME/$${ART\#"~/"}" ;; *) ART="$$PWD/$$ART" ;; esac

.PHONY: run build disc debug test bench cli tools

run: tools
	@$(ABSOLUTE_ART); $(CLUTCH) run $${EMULATOR:+--emulator="$$EMULATOR"}

build: tools
	@$(ABSOLUTE_ART); $(CLUTCH) build

disc: tools
	@$(ABSOLUTE_ART); $(CLUTCH) disc $${REGION:+--region="$$REGION"} $${LICENCE:+--licence="$$LICENCE"}

debug: tools
	@$(ABSOLUTE_ART); $(CLUTCH) debug

test: tools
	@.ci/packages test
	@$(CLUTCH) doctor --install >/dev/null
	@unset ART; $(CARGO) test --no-fail-fast $${ONLY:+"$$ONLY"}

bench: tools
	@.ci/packages bench
	@$(CLUTCH) doctor --install >/dev/null
	@unset ART; $(CARGO) run --quiet --package bench-runner -- $${ONLY:+"$$ONLY"}

cli:
	$(CARGO) build --release --package psx-clutch-cli
	@mkdir -p dist/bin
	cp -f "$${CARGO_TARGET_DIR:-target}/release/clutch" dist/bin/

# Apart from the quiet `cargo run` above, so that the first build shows its progress.
tools:
	@$(CARGO) build --package psx-clutch-cli
