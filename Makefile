# VARIANT is release, portable (no vector kernels) or sanitize. Each builds into a folder of its own.
VARIANT ?= release
BUILD := build/$(VARIANT)

CFLAGS ?= -O3 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror
# A fused multiply-add rounds differently, so contraction would make worlds depend on the CPU.
FLOATS := -ffp-contract=off -fno-math-errno -fno-trapping-math
MEDIA_PACKAGES := pangocairo libpng libdeflate
system_includes = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1)))
INCLUDES = -Isrc -D_XOPEN_SOURCE=700 $(call system_includes,lua5.4 $(MEDIA_PACKAGES))
ALL_CFLAGS = -std=c11 -pthread -fPIC -fvisibility=hidden $(WARNINGS) $(FLOATS) $(CFLAGS)

ifeq ($(VARIANT),sanitize)
ALL_CFLAGS += -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
endif

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)))
CORE := $(call objects,src/core/*.c)
BIND := $(call objects,src/bind/*.c)
MEDIA := $(call objects,src/media/*.c)
MEDIA_BIND := $(call objects,src/bind/media/*.c) $(BUILD)/src/bind/bind.o
HOST := $(call objects,src/host/*.c) $(BUILD)/src/core/exact_math.o

# The kernels are compiled twice, and the program picks one set for the CPU that it finds.
ifneq ($(VARIANT),portable)
ifneq ($(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
CORE += $(patsubst %.c,$(BUILD)/%.avx2.o,$(wildcard src/core/kernel_*.c))
ALL_CFLAGS += -DWGSIM_HAVE_AVX2
endif
endif

# The static interpreter is faster than the shared one, where there is one.
LUA_STATIC = $(wildcard $(shell $(CC) -print-file-name=liblua5.4.a))
LUA_LIBS = $(or $(LUA_STATIC),$(shell pkg-config --libs lua5.4))

PROGRAM := $(BUILD)/wgsim $(BUILD)/modules/wgsim/core.so $(BUILD)/modules/wgsim/media.so
C_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c))

.PHONY: all program run test test-c test-lua clean
.SECONDARY:

all: program
	@ln -sf build/release/wgsim wgsim

program: $(PROGRAM)

run: all
	./wgsim scripts/standard.lua

test: test-c test-lua

test-c: $(C_TESTS)
	@for test in $^; do $$test || exit 1; done

test-lua: all
	WGSIM_BUILD=$(BUILD) lua5.4 "$$(command -v busted)" $(SPEC)

clean:
	rm -rf build wgsim

$(BUILD)/wgsim: $(HOST)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -Wl,-E -o $@ $^ $(LUA_LIBS) -lm -ldl

$(BUILD)/modules/wgsim/core.so: $(CORE) $(BIND)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -shared -o $@ $^ -lm

# A module of its own, so that a run that draws nothing does not wait for Cairo and Pango to load.
$(BUILD)/modules/wgsim/media.so: $(CORE) $(MEDIA) $(MEDIA_BIND)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -shared -Wl,-z,nodelete -o $@ $^ $(shell pkg-config --libs $(MEDIA_PACKAGES)) -lm

$(BUILD)/tests/test_%: $(BUILD)/tests/test_%.o $(CORE) $(MEDIA)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs cmocka $(MEDIA_PACKAGES)) -lm

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(INCLUDES) $(CPPFLAGS) $(ALL_CFLAGS) -MMD -c -o $@ $<

$(BUILD)/%.avx2.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(INCLUDES) $(CPPFLAGS) $(ALL_CFLAGS) -mavx2 -DKERNEL_AVX2 -MMD -c -o $@ $<

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
