# The npm package: the playground's engine, with src/wasm/main.c, under Node.js.
NPM := build/npm
NPM_PACKAGE := $(NPM)/wgsim-$(shell cut -d'"' -f2 src/wgsim/version.lua).tgz

.PHONY: npm test-npm lint-npm

npm: $(NPM_PACKAGE)

test-npm: all npm
	WGSIM_BUILD=$(BUILD) WGSIM_PACKAGE=$(NPM_PACKAGE) node --test tests/npm/*.test.js

lint-js: lint-npm
lint-npm: src/playground/node_modules/.package-lock.json
	tsc --project src/npm

$(NPM_PACKAGE): $(NPM)/engine.js $(WEB_FONTS) $(WEB_FILES) $(wildcard src/npm/*)
	sh src/npm/pack $(NPM) $(WEB)/fonts $(WEB_SOURCES) $(LUA_SOURCE) $(WEB_LIBRARIES)

$(NPM)/engine.js: $(WEB)/src/wasm/main.o $(WEB_OBJECTS) src/npm/imports.js
	@mkdir -p $(@D)
	$(WEB_LINK) -sENVIRONMENT=node -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0 --js-library src/npm/imports.js \
		-Wl,--wrap=clock_thread_time,--wrap=flock,--wrap=link -sEXPORTED_FUNCTIONS=_malloc,_free,_run_command \
		-sEXPORTED_RUNTIME_METHODS=FS,ENV,allocateUTF8

-include $(wildcard $(WEB)/src/wasm/main.d)
