# Style and lint for all code, tests included; type checks for source alone.
find_files = $(sort $(shell find $(wildcard $(1)) -name '$(2)' -not -path '*/node_modules/*'))
C_FILES = $(call find_files,src tests,*.[ch])
SHELL_FILES = $(shell grep -rlE '^.!/bin/(ba)?sh|shellcheck shell=' .ci src tests --exclude='*.mk' --exclude-dir=node_modules)
VIEWER_FILES = $(if $(wildcard src/viewer),$(call find_files,src/viewer,*.js) $(call find_files,src/viewer,*.d.ts))
TIDY_GOALS := $(addprefix lint-tidy/,$(filter %.c,$(C_FILES)))

# Debian does not package the Lua language server.
LUALS_FOLDER := build/tools/luals
LUALS ?= $(or $(shell command -v lua-language-server),$(LUALS_FOLDER)/bin/lua-language-server)

.PHONY: lint lint-format lint-tidy lint-lua lint-types lint-js lint-shell format $(TIDY_GOALS)

lint: lint-format lint-tidy lint-lua lint-types lint-js lint-shell

format: | $(PACKAGES)
	clang-format -i $(C_FILES)

lint-format: | $(PACKAGES)
	@clang-format --dry-run --Werror $(C_FILES)

lint-tidy: $(TIDY_GOALS)

$(TIDY_GOALS): lint-tidy/%: | $(PACKAGES)
	@report=$$(clang-tidy --quiet $* -- -std=c11 $(INCLUDES) 2>&1) || { printf '%s\n' "$$report"; exit 1; }

lint-lua: | $(PACKAGES)
	luacheck --quiet --no-color .

lint-types: | $(LUALS)
	$(LUALS) --check=. --checklevel=Warning --configpath="$(CURDIR)/.luarc.json" --logpath="$(CURDIR)/build/luals" \
		--metapath="$(CURDIR)/build/luals/meta"

lint-js: | $(PACKAGES)
	$(if $(wildcard src/viewer/[jt]sconfig.json),tsc --noEmit --project $(wildcard src/viewer/[jt]sconfig.json), \
		$(if $(VIEWER_FILES),tsc --noEmit --allowJs --checkJs --strict --target es2022 $(VIEWER_FILES)))

lint-shell: | $(PACKAGES)
	shellcheck $(SHELL_FILES)

$(LUALS_FOLDER)/bin/lua-language-server:
	@command -v micromamba >/dev/null || \
		{ echo "Put lua-language-server on PATH, or micromamba to fetch it from conda-forge." >&2; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/$(LUALS_FOLDER)" --channel conda-forge 'lua-language-server=3.17'
