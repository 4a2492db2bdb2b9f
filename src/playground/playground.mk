# The playground: the engine as WebAssembly, and the page around it, in one file.
include src/wasm/wasm.mk

WEB_CALLS := _malloc,_wgsim_open,_wgsim_error,_wgsim_step,_wgsim_width,_wgsim_height,_wgsim_messages,_library_run_module
WEB_FILES = $(shell find src/wgsim src/shipped src/present src/migrations src/viewer src/wasm src/templates \
	src/playground rules scripts mods docs -name node_modules -prune -o -print)

.PHONY: playground test-playground lint-playground

playground: $(WEB)/index.html

test-playground: all playground tests/viewer/node_modules/.package-lock.json
	WGSIM_BUILD=$(BUILD) node --test tests/playground/*.test.js

lint-js: lint-playground
lint-playground: src/playground/node_modules/.package-lock.json
	tsc --project src/playground

$(WEB)/index.html: $(WEB)/engine.js $(WEB_FONTS) src/playground/node_modules/.package-lock.json $(WEB_FILES)
	node src/playground/build.js $(WEB) $(WEB_SOURCES) $(LUA_SOURCE) $(WEB_LIBRARIES)

$(WEB)/engine.js: $(WEB_OBJECTS)
	$(WEB_LINK) -sENVIRONMENT=worker -sEXPORTED_FUNCTIONS=$(WEB_CALLS) -sEXPORTED_RUNTIME_METHODS=FS,ccall,allocateUTF8

src/playground/node_modules/.package-lock.json: src/playground/package-lock.json | $(PACKAGES)
	cd src/playground && npm ci --ignore-scripts --no-audit --no-fund
