# The engine as WebAssembly. The playground and the npm package each link WEB_OBJECTS with WEB_LINK.
WEB := build/playground
WEB_SOURCES := build/web-sources
EMCC = NODE_PATH=/usr/share/nodejs emcc

# Debian's source packages, and the files of each that are compiled.
WEB_LIBRARIES := libzstd libzip libjpeg-turbo libpng1.6 libexif giflib zlib libdeflate lua-filesystem lua-cjson
WEB_libzstd := lib/common/*.c lib/compress/*.c lib/decompress/*.c
WEB_libzip := lib/*.c
WEB_libjpeg-turbo := $(patsubst %,j%.c,aricom comapi dapimin dapistd darith datasrc dcoefct dcolor ddctmgr \
	dhuff dinput dmainct dmarker dmaster dmerge dphuff dpostct dsample error idct* memmgr memnobs quant? simd_none \
	utils)
WEB_libpng1.6 := $(patsubst %,png%.c,error get mem r* set trans w*) png.c
WEB_libexif := libexif/*.c libexif/*/*.c
WEB_giflib := $(patsubst %,%.c,egif_lib gif_hash gifalloc openbsd-reallocarray quantize)
WEB_zlib := $(patsubst %,%.c,adler32 crc32 deflate inffast inflate inftrees trees zutil)
WEB_libdeflate := lib/*.c
WEB_lua-filesystem := src/lfs.c
WEB_lua-cjson := lua_cjson.c fpconv.c strbuf.c

WEB_CFLAGS := -O2 -msimd128 $(FLOATS) -I$(CURDIR)/$(LUA_SOURCE)/src $(addprefix -isystem $(CURDIR)/$(WEB_SOURCES)/,. \
	libzstd/lib libzip/lib libjpeg-turbo libpng1.6 libexif giflib zlib libdeflate)
$(WEB)/theirs/libzstd.a: WEB_CFLAGS += -Os -DZSTD_NO_INLINE
$(WEB)/theirs/libexif.a: WEB_CFLAGS += -I$(CURDIR)/$(WEB_SOURCES)/libexif/libexif \
	-DNO_VERBOSE_TAG_STRINGS -DNO_VERBOSE_TAG_DATA

WEB_NATIVE_ONLY := $(patsubst %,src/%.c,library/pow library/shared library/native platform/signals bind/media/pdf \
	media/deflater media/lettering media/heightmap_tiff media/heightmap_geotiff)
WEB_OURS := $(filter-out $(WEB_NATIVE_ONLY) src/wasm/main.c, \
	$(wildcard $(patsubst %,src/%/*.c,core bind bind/* media platform library wasm wasm/canvas)))
WEB_CANVAS := src/wasm/canvas/cairo.js src/wasm/canvas/lettering.js
WEB_OBJECTS := $(WEB_OURS:%.c=$(WEB)/%.o) $(LUA_FILES:%=$(WEB)/lua/%.o) $(WEB_LIBRARIES:%=$(WEB)/theirs/%.a) \
	$(WEB_CANVAS)
WEB_LINK = $(SAY)$(EMCC) -O2 -msimd128 -o $@ $(filter %.o %.a,$^) $(WEB_CANVAS:%=--js-library %) -sMODULARIZE \
	-sEXPORT_NAME=createEngine -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sTOTAL_STACK=8MB

# A host gives createEngine its createCanvas(width, height), and first loads these as the family "EB Garamond 12".
WEB_FONTS := $(patsubst %,$(WEB)/fonts/EBGaramond12-%.otf,Regular Italic)

$(WEB)/fonts/%.otf: src/wasm/canvas/cut_font.py | $(PACKAGES)
	@mkdir -p $(@D)
	@/usr/bin/python3 $< /usr/share/fonts/opentype/ebgaramond/$*.otf $@

$(WEB)/src/%.o: src/%.c $(WEB_SOURCES)/fetched
	@mkdir -p $(@D)
	$(SAY)$(EMCC) -std=c11 -Isrc -Isrc/wasm/canvas -D_XOPEN_SOURCE=700 $(WARNINGS) $(WEB_CFLAGS) -MMD -c -o $@ $<

# Lua's ^ operator calls our own pow.
$(WEB)/lua/%.o: $(LUA_SOURCE)/ready | $(WEB_SOURCES)/fetched
	@mkdir -p $(@D)
	$(SAY)$(EMCC) -w -Dpow=exact_pow $(WEB_CFLAGS) -c -o $@ $(LUA_SOURCE)/src/$*.c

$(WEB)/theirs/%.a: $(WEB_SOURCES)/fetched
	@rm -rf $@ $(@D)/$* && mkdir -p $(@D)/$*
	$(SAY)cd $(@D)/$* && $(EMCC) -w $(WEB_CFLAGS) -c $(addprefix $(CURDIR)/$(WEB_SOURCES)/$*/,$(WEB_$*))
	@emar rcs $@ $(@D)/$*/*.o

$(WEB_SOURCES)/fetched: src/wasm/configure-sources | $(LUA_SOURCE)/ready
	sh src/packaging/fetch-sources $(@D) $(WEB_LIBRARIES)
	sh $< $(@D)
	@touch $@

-include $(wildcard $(WEB_OURS:%.c=$(WEB)/%.d))
