# ROWS picks rows by their names in bench.lua, as in `make bench ROWS=turn`.
BENCH_TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/plain_*.c) tests/bench/stamp.c)
LAST_RELEASE := da93bd5
YARDSTICK := $(wildcard ../shared/tools/yardstick.c)
# The baselines get our optimisation, and our vector instructions where this CPU has them.
BASELINE_CC = $(SAY)$(CC) -std=c11 -D_XOPEN_SOURCE=700 $(CFLAGS) $(shell grep -qsw avx2 /proc/cpuinfo && echo -mavx2)

.PHONY: bench
bench: all $(BENCH_TOOLS) $(BUILD)/tests/bench/parts $(BUILD)/wgsim-malloc \
		build/1.1.0/wgsim $(if $(YARDSTICK),$(BUILD)/tests/bench/yardstick) \
		$(if $(filter playground,$(or $(ROWS),playground)),playground tests/viewer/node_modules/.package-lock.json)
	@$(LUA) tests/bench/bench.lua $(BUILD) $(ROWS)

build/1.1.0/wgsim:
	mkdir -p $(@D) && git archive $(LAST_RELEASE) | tar -x -C $(@D)
	$(MAKE) -C $(@D) SETUP=no

$(BUILD)/tests/bench/parts: $(BUILD)/tests/bench/parts.o $(CORE) $(MEDIA)
	$(LINK) $(MEDIA_LIBS) $(shell pkg-config --libs libpng)

$(BUILD)/wgsim-malloc: src/library/allocator.c $(filter-out %/allocator.o,$(HOST)) $(LUA_LIBRARY)
	$(LINK) $(INCLUDES) -DWGSIM_PLAIN_MALLOC -Wl,-E -lm -ldl

$(BUILD)/tests/bench/yardstick: $(YARDSTICK) | $(PACKAGES)
	@mkdir -p $(@D)
	$(BASELINE_CC) -o $@ $<

$(BENCH_TOOLS): $(BUILD)/%: %.c tests/bench/plain_grid.h | $(PACKAGES)
	@mkdir -p $(@D)
	$(BASELINE_CC) $(WARNINGS) -o $@ $<
