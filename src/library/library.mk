# libwgsim.so, and the C half of its Lua module. They lie where they will in lib/wgsim once installed.
LIBRARY := $(BUILD)/libwgsim.so.1 $(BUILD)/libwgsim.so $(BUILD)/modules/wgsim/native.so $(BUILD)/wgsim.pc
LIBRARY_OBJECTS = $(sort $(ENGINE) $(CORE) $(BIND) $(MEDIA) $(MEDIA_BIND) $(HEIGHTMAP) $(HEIGHTMAP_BIND) $(SAVE) $(ZIP) \
	$(call objects,src/library/world.c src/library/shared.c))

program: $(LIBRARY)

# Lua is linked in and hidden, so that the library can live beside any other. It stays loaded, as GLib demands.
$(BUILD)/libwgsim.so.1: $(LIBRARY_OBJECTS) $(LUA_LIBRARY) src/library/exported.map
	$(SAY)$(CC) $(ALL_CFLAGS) $(LDFLAGS) -shared -o $@ $(LIBRARY_OBJECTS) \
		-Wl,-soname,$(@F),--version-script=src/library/exported.map,-z,nodelete,--wrap=stdin,--wrap=stdout,--wrap=stderr \
		-l:liblua5.4-filesystem.a -l:liblua5.4-cjson.a $(LUA_LIBRARY) $(MEDIA_LIBS) $(HEIGHTMAP_LIBS) $(SAVE_LIBS) $(ZIP_LIBS) -ldl

$(BUILD)/libwgsim.so: $(BUILD)/libwgsim.so.1
	@ln -sf $(<F) $@

$(BUILD)/modules/wgsim/native.so: $(BUILD)/src/library/native.o $(BUILD)/libwgsim.so.1
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,-rpath,'$$ORIGIN/../..:$$ORIGIN/../../..'

$(BUILD)/wgsim.pc: src/library/wgsim.pc src/wgsim/version.lua
	@mkdir -p $(@D)
	@sed "s/@VERSION@/$$(grep -oE '[0-9]+(\.[0-9]+)+' src/wgsim/version.lua)/" $< >$@

$(BUILD)/tests/test_library: $(BUILD)/tests/test_library.o $(BUILD)/libwgsim.so.1 | $(PROGRAM)
	$(LINK) -Wl,-rpath,'$$ORIGIN/..' $(shell pkg-config --libs cmocka) -lm

.PHONY: test-examples test-threads

test-examples: program
	sh src/packaging/install-files install $(BUILD)/prefix $(BUILD)
	CC="$(CC) $(filter -fsanitize%,$(ALL_CFLAGS))" LUA="$(abspath $(LUA))" SANITIZED=$(filter sanitize,$(VARIANT)) \
		tests/library/examples.sh $(BUILD)/prefix

# The thread pool, and worlds on several threads, built with clang and run under ThreadSanitizer.
ifeq ($(VARIANT),threads)
# The loader would choose among target_clones before the sanitizer has started.
ALL_CFLAGS += -O1 -fsanitize=thread '-Dtarget_clones(...)='
export TSAN_OPTIONS := suppressions=$(CURDIR)/tests/races.supp
test-threads: $(BUILD)/tests/test_pool $(BUILD)/tests/test_library program
	$(BUILD)/tests/test_pool
	$(BUILD)/tests/test_library
	$(BUILD)/wgsim standard --seed 1 --size 256x160 --turns 10 --threads 4 --time-limit 600 --quiet --out $(BUILD)/out
else
test-threads: | $(PACKAGES)
	$(MAKE) VARIANT=threads CC=clang SETUP=no $@
endif
