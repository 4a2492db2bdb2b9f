# `make fuzz` runs each tests/fuzz/fuzz_NAME.c under libFuzzer, and `make fuzz-NAME` runs one.
# An input that fails lands in tests/fuzz/NAME, where `make test` replays it from then on.
FUZZ_SECONDS ?= 600
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))

.PHONY: fuzz test-inputs $(FUZZ_NAMES:%=fuzz-%)
.SECONDARY: $(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/fuzz_%.o) $(BUILD)/tests/fuzz/replay.o

ifeq ($(VARIANT),fuzz)
fuzz: $(FUZZ_NAMES:%=fuzz-%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: $(BUILD)/fuzz_%
	@mkdir -p $(BUILD)/corpus/$* tests/fuzz/$*
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=tests/fuzz/$*/ $(BUILD)/corpus/$* tests/fuzz/$*
else
# One make for all of them, or each would build the same objects.
fuzz $(FUZZ_NAMES:%=fuzz-%): | $(PACKAGES)
	$(MAKE) VARIANT=fuzz CC=clang SETUP=no $@
endif

test-inputs: $(FUZZ_NAMES:%=$(BUILD)/replay_%)
	@$(foreach name,$(FUZZ_NAMES),$(BUILD)/replay_$(name) $(wildcard tests/fuzz/$(name)/*) &&) true

$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(CORE) $(MEDIA)
	$(LINK) -fsanitize=fuzzer $(MEDIA_LIBS)

$(BUILD)/replay_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/replay.o $(CORE) $(MEDIA)
	$(LINK) $(MEDIA_LIBS)

# The reader of saves needs Lua.
$(BUILD)/fuzz_save $(BUILD)/replay_save: $(BIND) $(SAVE) $(LUA_LIBRARY)
$(BUILD)/fuzz_save $(BUILD)/replay_save: MEDIA_LIBS += $(SAVE_LIBS) -Wl,-E -ldl
