PREFIX ?= /usr/local
# Some shells leave the tilde in PREFIX=~/.local as it is.
TARGET = $(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(subst ~/,$(HOME)/,$(PREFIX)),$(PREFIX))

.PHONY: install uninstall deb test-install test-bare

install: program
	sh src/packaging/install-files install "$(TARGET)" $(BUILD)

uninstall:
	sh src/packaging/install-files uninstall "$(TARGET)"

deb: program
	sh src/packaging/make-deb $(BUILD) build/deb

test-install: deb
	MAKEFLAGS= tests/installed.sh build/deb/*.deb

test-bare: deb
	tests/bare_root.sh build/deb/*.deb
