# The Lua that every build runs on: the system's if it passes lua_check.c, or else its source package with our patch.
LUA_SOURCE := build/lua-source/lua5.4
LUA_LIBRARY := $(BUILD)/lua/liblua.a
LUA := $(BUILD)/lua/lua
LUA_FILES := lapi lauxlib lbaselib lcode lcorolib lctype ldblib ldebug ldo ldump lfunc lgc linit liolib llex lmathlib \
	lmem loadlib lobject lopcodes loslib lparser lstate lstring lstrlib ltable ltablib ltm lundump lutf8lib lvm lzio

HASH := \#
SYSTEM_LUA = $(shell $(CC) -print-file-name=liblua5.4.a)
LUA_CHECK := build/lua-check
LUA_SANITIZERS = $(filter -fsanitize% -fno-sanitize%,$(ALL_CFLAGS))
# Without these, GCC merges the jumps that end the interpreter's instructions, which are then harder to predict.
SEPARATE_JUMPS = $(shell flags='-fno-crossjumping -fno-gcse'; $(CC) -Werror $$flags -E - </dev/null >/dev/null 2>&1 && echo $$flags)
# Start-up alone makes some 15,000 strings, and the bindings name a few hundred.
STRING_TABLES := -DMINSTRTABSIZE=32768 -DSTRCACHE_N=251 -DSTRCACHE_M=2
# The other definitions are those of Debian's own build, so that a mod meets the same language on either.
LUA_CFLAGS = -O2 -g -fPIC -fno-plt -fno-semantic-interposition $(SEPARATE_JUMPS) $(STRING_TABLES) -DLUA_USE_LINUX \
	-DLUA_COMPAT_5_3 $(FLOATS) $(if $(LUA_SANITIZERS),-O1 -DLUA_USE_APICHECK $(LUA_SANITIZERS))
# As one unit, so that table lookups and calls are inlined into the interpreter.
COMPILE_LUA = $(SAY)printf '$(HASH)include "%s.c"\n' $(LUA_FILES) | $(CC) $(LUA_CFLAGS) -I$(LUA_SOURCE)/src -c -o $@ -x c -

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
lua-from-source: $(BUILD)/lua/library.o $(BUILD)/lua/lua.o
	@$(AR) rcs $(LUA_LIBRARY) $<
	@$(CC) $(LUA_CFLAGS) $(LDFLAGS) -o $(LUA) $^ -Wl,-E -lm -ldl

$(BUILD)/lua/library.o: $(LUA_SOURCE)/ready src/packaging/lua.mk
	$(COMPILE_LUA)

$(BUILD)/lua/lua.o: $(LUA_SOURCE)/ready src/packaging/lua.mk
	$(SAY)$(CC) $(LUA_CFLAGS) -c -o $@ $(LUA_SOURCE)/src/lua.c

# Lua's own stack tests move the stack at every chance, so any pointer kept across a call shows at once.
ifeq ($(VARIANT),sanitize)
$(BUILD)/lua/moving.o: $(LUA_SOURCE)/ready src/packaging/lua.mk | $(LUA_LIBRARY)
	$(COMPILE_LUA) -DLUAI_ASSERT -DHARDSTACKTESTS

$(BUILD)/wgsim-moving-stack: $(HOST) $(BUILD)/lua/moving.o
	$(LINK) -Wl,-E -lm -ldl

test-stack: program $(BUILD)/wgsim-moving-stack
	$(BUILD)/wgsim-moving-stack standard --seed 7 --size duel --turns 5 --mod tests/joins.lua --export save,json \
		--time-limit 600 --quiet --out $(BUILD)/out
else
test-stack: | $(PACKAGES)
	$(MAKE) VARIANT=sanitize SETUP=no $@
endif
