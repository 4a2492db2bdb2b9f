PREFIX ?= /usr/local

.PHONY: install uninstall deb test-install test-bare

install: program
	sh src/packaging/install-files install "$(DESTDIR)$(PREFIX)" $(BUILD)

uninstall:
	sh src/packaging/install-files uninstall "$(DESTDIR)$(PREFIX)"

deb: program
	sh src/packaging/make-deb $(BUILD) build/deb

test-install: deb
	tests/installed.sh build/deb/*.deb

test-bare: deb
	tests/bare_root.sh build/deb/*.deb
