# The playground: the library as WebAssembly, and the page around it, in one file.
WEB := build/playground
WEB_SOURCES := build/web-sources
EMCC = NODE_PATH=/usr/share/nodejs emcc
WEB_CFLAGS := -O2 -msimd128 $(FLOATS) -I$(WEB_SOURCES) -I$(LUA_SOURCE)/src -I$(WEB_SOURCES)/libdeflate

WEB_OURS := $(filter-out src/library/pow.c src/library/shared.c src/library/native.c src/platform/signals.c, \
	$(wildcard src/core/*.c src/bind/*.c src/platform/*.c src/library/*.c src/wasm/*.c)) \
	src/bind/save/page.c src/bind/media/heightmap.c src/media/heightmap.c src/media/heightmap_reader.c \
	src/media/heightmap_narrows.c
WEB_DEFLATE := adler32 crc32 deflate_compress gzip_compress utils zlib_compress
WEB_THEIRS := $(WEB_DEFLATE:%=libdeflate/lib/%) lua-filesystem/src/lfs $(addprefix lua-cjson/,lua_cjson fpconv strbuf)
WEB_CALLS := _malloc,_wgsim_open,_wgsim_error,_wgsim_step,_wgsim_width,_wgsim_height,_wgsim_messages,_library_run_module
WEB_FILES = $(shell find src/wgsim src/shipped src/present src/viewer src/wasm src/templates src/playground rules scripts mods docs \
	-name node_modules -prune -o -print)

.PHONY: playground test-playground lint-playground

playground: $(WEB)/index.html

test-playground: all playground tests/viewer/node_modules/.package-lock.json
	WGSIM_BUILD=$(BUILD) node --test tests/playground/page.test.js

lint-js: lint-playground
lint-playground: src/playground/node_modules/.package-lock.json
	tsc --project src/playground

$(WEB)/index.html: $(WEB)/engine.js src/playground/node_modules/.package-lock.json $(WEB_FILES)
	node src/playground/build.js $(WEB) $(WEB_SOURCES) $(LUA_SOURCE)

$(WEB)/engine.js: $(WEB_OURS:%.c=$(WEB)/%.o) $(WEB_THEIRS:%=$(WEB)/theirs/%.o) $(LUA_FILES:%=$(WEB)/lua/%.o)
	$(SAY)$(EMCC) -O2 -msimd128 -o $@ $^ -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_NAME=createEngine \
		-sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sTOTAL_STACK=8MB -sEXPORTED_FUNCTIONS=$(WEB_CALLS) \
		-sEXPORTED_RUNTIME_METHODS=FS,ccall,allocateUTF8

$(WEB)/src/%.o: src/%.c $(WEB_SOURCES)/fetched
	@mkdir -p $(@D)
	$(SAY)$(EMCC) -std=c11 -Isrc -D_XOPEN_SOURCE=700 -DWGSIM_PNG_ONLY $(WARNINGS) $(WEB_CFLAGS) -MMD -c -o $@ $<

# Lua's ^ operator calls our own pow.
$(WEB)/lua/%.o: $(LUA_SOURCE)/ready $(WEB_SOURCES)/fetched
	@mkdir -p $(@D)
	$(SAY)$(EMCC) -w -Dpow=exact_pow $(WEB_CFLAGS) -c -o $@ $(LUA_SOURCE)/src/$*.c

$(WEB)/theirs/%.o: $(WEB_SOURCES)/fetched
	@mkdir -p $(@D)
	$(SAY)$(EMCC) -w $(WEB_CFLAGS) -c -o $@ $(WEB_SOURCES)/$*.c

# Debian's Lua reads the header that this writes for its search paths.
$(WEB_SOURCES)/fetched: src/playground/playground.mk | $(LUA_SOURCE)/ready
	sh src/packaging/fetch-sources $(@D) lua-filesystem lua-cjson libdeflate
	@echo '#define DEB_HOST_MULTIARCH "wasm32"' >$(@D)/lua5.4-deb-multiarch.h
	@touch $@

src/playground/node_modules/.package-lock.json: src/playground/package-lock.json | $(PACKAGES)
	cd src/playground && npm ci --ignore-scripts --no-audit --no-fund

-include $(wildcard $(WEB_OURS:%.c=$(WEB)/%.d))
