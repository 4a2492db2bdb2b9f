# The Lua that every build runs on: the system's if it passes lua_check.c, or else its source package with our patch.
LUA_SOURCE := build/lua-source/lua5.4
LUA_LIBRARY := $(BUILD)/lua/liblua.a
LUA := $(BUILD)/lua/lua
LUA_FILES := lapi lauxlib lbaselib lcode lcorolib lctype ldblib ldebug ldo ldump lfunc lgc linit liolib llex lmathlib \
	lmem loadlib lobject lopcodes loslib lparser lstate lstring lstrlib ltable ltablib ltm lundump lutf8lib lvm lzio

SYSTEM_LUA = $(shell $(CC) -print-file-name=liblua5.4.a)
LUA_CHECK := build/lua-check
LUA_SANITIZERS = $(filter -fsanitize% -fno-sanitize%,$(ALL_CFLAGS))
# The options of Debian's own build, so that a mod meets the same language on either.
LUA_CFLAGS = -O2 -g -fPIC -fno-semantic-interposition -DLUA_USE_LINUX -DLUA_COMPAT_5_3 $(FLOATS) \
	$(if $(LUA_SANITIZERS),-O1 -DLUA_USE_APICHECK $(LUA_SANITIZERS))

$(LUA_CHECK): src/packaging/lua_check.c | $(PACKAGES)
	@mkdir -p $(@D)
	$(SAY)$(CC) -std=c11 $(WARNINGS) $(call system_includes,lua5.4) -o $@ $< $(SYSTEM_LUA) -lm -ldl

# Several builds may ask for this at once.
$(LUA_SOURCE)/ready: src/packaging/lua.patch | $(LUA_CHECK)
	@flock build sh -ec 'if [ $@ -nt $< ]; then exit; fi; sh src/packaging/fetch-sources $(dir $(@D)) lua5.4; \
		$(LUA_CHECK) || patch --silent --directory=$(@D) --strip=1 <$<; touch $@'

# A sanitizer sees only what was compiled with it, so its builds always take the source.
$(LUA_LIBRARY) $(LUA) &: src/packaging/lua.patch src/packaging/lua.mk $(LUA_CHECK)
	@mkdir -p $(@D) && rm -f $(LUA_LIBRARY) $(LUA)
	@if [ -z "$(LUA_SANITIZERS)" ] && $(LUA_CHECK); then \
		cp $(SYSTEM_LUA) $(LUA_LIBRARY) && cp "$$(command -v lua5.4)" $(LUA); \
	else \
		$(MAKE) --no-print-directory SETUP=no lua-from-source; \
	fi

.PHONY: lua-from-source test-stack
lua-from-source: $(LUA_FILES:%=$(BUILD)/lua/%.o) $(BUILD)/lua/lua.o
	@$(AR) rcs $(LUA_LIBRARY) $(filter-out %/lua.o,$^)
	@$(CC) $(LUA_CFLAGS) $(LDFLAGS) -o $(LUA) $^ -Wl,-E -lm -ldl

$(BUILD)/lua/%.o: $(LUA_SOURCE)/ready src/packaging/lua.mk
	$(SAY)$(CC) $(LUA_CFLAGS) -c -o $@ $(LUA_SOURCE)/src/$*.c

# Lua's own stack tests move the stack at every chance, so any pointer kept across a call shows at once.
ifeq ($(VARIANT),sanitize)
$(BUILD)/lua/moving/%.o: $(LUA_SOURCE)/ready src/packaging/lua.mk | $(LUA_LIBRARY)
	@mkdir -p $(@D)
	$(SAY)$(CC) $(LUA_CFLAGS) -DLUAI_ASSERT -DHARDSTACKTESTS -c -o $@ $(LUA_SOURCE)/src/$*.c

$(BUILD)/wgsim-moving-stack: $(HOST) $(LUA_FILES:%=$(BUILD)/lua/moving/%.o)
	$(LINK) -Wl,-E -lm -ldl

test-stack: program $(BUILD)/wgsim-moving-stack
	$(BUILD)/wgsim-moving-stack standard --seed 7 --size duel --turns 5 --mod tests/joins.lua --export save,json \
		--time-limit 600 --quiet --out $(BUILD)/out
else
test-stack: | $(PACKAGES)
	$(MAKE) VARIANT=sanitize SETUP=no $@
endif
