# Installs the packages that the goals need, once for each change of the list. SETUP=no leaves the system alone.
SETUP ?= yes

when_making = $(if $(filter $(1),$(MAKECMDGOALS)),$(2))
PACKAGE_GROUPS := $(sort run build $(call when_making,test% setup,test) $(call when_making,lint% format setup,lint test) \
	$(call when_making,fuzz% setup,fuzz) $(call when_making,deb test-install setup,deb) \
	$(call when_making,test-install setup,ci))

space := $(subst ,, )
PACKAGES := $(if $(filter no,$(SETUP)),,build/packages/$(subst $(space),-,$(PACKAGE_GROUPS)))

.PHONY: setup
setup: $(PACKAGES)

build/packages/%: src/packaging/packages.txt
	@sh src/packaging/install-packages $(PACKAGE_GROUPS)
	@mkdir -p $(@D) && touch $@
