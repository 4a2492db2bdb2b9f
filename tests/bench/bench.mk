# ROWS picks rows by their names in bench.lua, as in `make bench ROWS=turn`.
BENCH_TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

.PHONY: bench
bench: all $(BENCH_TOOLS)
	@lua5.4 tests/bench/bench.lua $(BUILD) $(ROWS)

# The baselines are built as most C programs are, with -O2 for any CPU.
$(BENCH_TOOLS): $(BUILD)/%: %.c tests/bench/plain_grid.h | $(PACKAGES)
	@mkdir -p $(@D)
	$(SAY)$(CC) -std=c11 -D_XOPEN_SOURCE=700 $(WARNINGS) -O2 -o $@ $<
