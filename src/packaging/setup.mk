# Installs the packages that the goals need, once for each change of the list. SETUP=no leaves the system alone.
SETUP ?= yes

when_making = $(if $(filter $(1),$(MAKECMDGOALS)),$(2))
PACKAGE_GROUPS := $(sort run build \
	$(call when_making,setup test% lint%,test) \
	$(call when_making,setup lint% format,lint) \
	$(call when_making,setup deb test-install test-bare,deb) \
	$(call when_making,setup,ci) \
	$(call when_making,setup test-viewer test-playground bench,viewer $(if $(shell command -v npm),,npm)) \
	$(call when_making,setup test-firefox,gecko web $(if $(shell command -v npm),,npm)) \
	$(call when_making,setup fuzz% test-threads,fuzz) \
	$(call when_making,setup playground test-playground bench,web $(if $(shell command -v npm),,npm)) \
	$(call when_making,bench,bench) \
	$(call when_making,test-install test-bare,clone) \
	$(call when_making,test-bare,bare))

space := $(subst ,, )
PACKAGES := $(if $(filter no,$(SETUP)),,build/packages/$(subst $(space),-,$(PACKAGE_GROUPS)))

.PHONY: setup
setup: $(PACKAGES)

build/packages/%: src/packaging/packages.txt
	@sh src/packaging/install-packages $(PACKAGE_GROUPS)
	@mkdir -p $(@D) && touch $@
