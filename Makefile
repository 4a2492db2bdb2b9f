# VARIANT is release, portable (no vector kernels), sanitize or fuzz. Each builds into a folder of its own.
VARIANT ?= release
BUILD := build/$(VARIANT)

CFLAGS ?= -O3 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror
# A fused multiply-add rounds differently, so contraction would make worlds depend on the CPU.
FLOATS := -ffp-contract=off -fno-math-errno -fno-trapping-math
MEDIA_PACKAGES := pangocairo libisal libgif
HEIGHTMAP_PACKAGES := libpng libtiff-4 libjpeg libexif expat
system_includes = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1)))
INCLUDES = -Isrc -D_XOPEN_SOURCE=700 $(call system_includes,lua5.4 libzip libdeflate $(MEDIA_PACKAGES) $(HEIGHTMAP_PACKAGES))
ALL_CFLAGS = -std=c11 -pthread -fPIC -fno-plt -fvisibility=hidden $(WARNINGS) $(FLOATS) $(CFLAGS)

# V=1 shows whole commands.
SAY = $(if $(V),,@echo '  CC $@';)
LINK = $(SAY)$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^
MEDIA_LIBS = $(shell pkg-config --libs $(MEDIA_PACKAGES)) -lm
HEIGHTMAP_LIBS = $(shell pkg-config --libs $(HEIGHTMAP_PACKAGES)) -lm
ZIP_LIBS = $(shell pkg-config --libs libzip) -lm
SAVE_LIBS = $(shell pkg-config --libs libzstd libdeflate) -lm

BUSTED = WGSIM_BUILD=$(BUILD) $(LUA) "$$(command -v busted)"

SANITIZERS := -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
ifeq ($(VARIANT),fuzz)
ALL_CFLAGS += $(SANITIZERS) -fsanitize=fuzzer-no-link
endif
ifeq ($(VARIANT),sanitize)
ALL_CFLAGS += $(SANITIZERS)
export LSAN_OPTIONS := suppressions=$(CURDIR)/tests/leaks.supp:print_suppressions=0
# Specs expect status 1 from bad input, so a sanitizer's report must end in another.
# Up to GCC 13 and LLVM 16 the sanitizer guesses the size of a loaded module's thread-local block, and a wrong guess
# crashes the leak check (google/sanitizers issue 1409).
export ASAN_OPTIONS := exitcode=70:allocator_may_return_null=1:intercept_tls_get_addr=0
export UBSAN_OPTIONS := exitcode=70:print_stacktrace=1
endif

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)))
PLATFORM := $(call objects,src/platform/*.c)
CORE := $(call objects,src/core/*.c) $(PLATFORM)
BIND := $(call objects,src/bind/*.c)
HEIGHTMAP := $(call objects,src/media/heightmap*.c)
HEIGHTMAP_BIND := $(BUILD)/src/bind/media/heightmap.o
MEDIA := $(filter-out $(HEIGHTMAP),$(call objects,src/media/*.c))
MEDIA_BIND := $(filter-out $(HEIGHTMAP_BIND),$(call objects,src/bind/media/*.c)) $(BUILD)/src/bind/bind.o
SAVE := $(call objects,src/bind/save/*.c)
ZIP := $(call objects,src/bind/zip/*.c)
POW := $(call objects,src/library/pow.c src/core/exact_math.c)
ENGINE := $(POW) $(call objects,$(patsubst %,src/library/%.c,engine allocator small_blocks archive deadline))
HOST = $(sort $(call objects,src/host/*.c) $(ENGINE) $(CORE) $(BIND))

# The kernels are compiled for each instruction set, and the program picks one set for the CPU that it finds.
ifneq ($(VARIANT),portable)
ifneq ($(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null || uname -m)),)
CORE += $(foreach set,avx2 avx512,$(patsubst %.c,$(BUILD)/%.$(set).o,$(wildcard src/core/kernel_*.c)))
ALL_CFLAGS += -DWGSIM_HAVE_AVX2
endif
endif

PROGRAM := $(BUILD)/wgsim $(BUILD)/modules/wgsim/core.so $(BUILD)/modules/wgsim/media.so $(BUILD)/modules/wgsim/codec.so \
	$(BUILD)/modules/wgsim/heightmap.so $(BUILD)/modules/wgsim/zip.so $(BUILD)/modules/wgsim/precompiled.bin
ifeq ($(VARIANT),release)
PROGRAM += $(BUILD)/modules/wgsim/checked.bin
endif
C_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c))

.PHONY: all program run reference shipped catalogue save-fixture clean
.SECONDARY: $(C_TESTS:=.o)
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

include $(addprefix src/packaging/,setup.mk lua.mk install.mk) tests/lint.mk tests/fuzz/fuzz.mk tests/bench/bench.mk
include tests/test.mk tests/viewer/viewer.mk $(wildcard src/library/*.mk src/playground/*.mk src/npm/*.mk)

all: program
ifeq ($(VARIANT),release)
	@ln -sf $(BUILD)/wgsim wgsim
endif

program: $(PROGRAM) $(LUA) $(PACKAGES)

run: all
	$(BUILD)/wgsim scripts/standard.lua

GENERATE = LUA_PATH='./src/?.lua;./src/?/init.lua;;' LUA_CPATH='$(BUILD)/modules/?.so;;' $(LUA) -e

# The rule reference and the generated type definitions.
reference: all
	$(GENERATE) 'require("reference").write("files")'

# Declares rules/ to be as wgsim ships it, so that saves no longer hold its changes.
shipped: all
	$(GENERATE) 'require("reference").write("shipped")'

# For a release: its save joins those that every later release must open.
save-fixture: all
	spec/saves/make-fixture $(BUILD)/wgsim

catalogue: all
	WGSIM_BUILD=$(BUILD) LUA_PATH='./?.lua;./?/init.lua;./src/?.lua;;' $(LUA) -e \
		'require("spec.support").write("spec/catalogue.txt", require("spec.support.catalogue")())'

clean:
	rm -rf build wgsim

$(BUILD)/wgsim: $(HOST) $(LUA_LIBRARY)
	$(LINK) -Wl,-E -lm -ldl

# For a plain Lua, such as the specs'. The program has these linked in, which makes their calls to Lua quicker.
$(BUILD)/modules/wgsim/core.so: $(CORE) $(BIND)
	@mkdir -p $(@D)
	$(LINK) -shared -lm

# A module of its own, so that a run that draws nothing does not wait for Cairo and Pango to load.
$(BUILD)/modules/wgsim/media.so: $(CORE) $(MEDIA) $(MEDIA_BIND)
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,-z,nodelete $(MEDIA_LIBS)

$(BUILD)/modules/wgsim/heightmap.so: $(HEIGHTMAP) $(HEIGHTMAP_BIND) $(CORE) $(BUILD)/src/bind/bind.o
	@mkdir -p $(@D)
	$(LINK) -shared $(HEIGHTMAP_LIBS)

$(BUILD)/modules/wgsim/codec.so: $(SAVE) $(BUILD)/src/core/layer.o $(BUILD)/src/bind/bind.o
	@mkdir -p $(@D)
	$(LINK) -shared $(SAVE_LIBS)

$(BUILD)/modules/wgsim/zip.so: $(ZIP) $(CORE) $(BUILD)/src/bind/bind.o
	@mkdir -p $(@D)
	$(LINK) -shared $(ZIP_LIBS)

# Lua folds constant powers as it compiles, so this needs our pow too.
$(BUILD)/precompile: $(BUILD)/src/packaging/precompile.o $(POW) $(LUA_LIBRARY)
	$(LINK) -lm -ldl

$(BUILD)/modules/wgsim/precompiled.bin: $(BUILD)/precompile $(sort $(shell find src/wgsim src/shipped src/present rules scripts -name '*.lua' ! -path '*[!a-z0-9_./]*'))
	@mkdir -p $(@D)
	@$< $@.new $(filter %.lua,$^) && rm -f $(@D)/checked.bin && mv $@.new $@

# Rules with a fault are only left off this list. Each run then checks them, and reports it.
$(BUILD)/modules/wgsim/checked.bin: $(BUILD)/wgsim $(addprefix $(BUILD)/modules/wgsim/,core.so precompiled.bin)
	@rm -f $@; $< _checked >$@.new 2>/dev/null; mv $@.new $@

$(BUILD)/tests/test_%: $(BUILD)/tests/test_%.o $(CORE) $(MEDIA) $(HEIGHTMAP)
	$(LINK) $(shell pkg-config --libs cmocka) $(MEDIA_LIBS) $(HEIGHTMAP_LIBS)

$(BUILD)/%.o: %.c Makefile | $(PACKAGES)
	@mkdir -p $(@D)
	$(SAY)$(CC) $(INCLUDES) $(CPPFLAGS) $(ALL_CFLAGS) -MMD -c -o $@ $<

$(BUILD)/%.avx2.o: %.c Makefile | $(PACKAGES)
	@mkdir -p $(@D)
	$(SAY)$(CC) $(INCLUDES) $(CPPFLAGS) $(ALL_CFLAGS) -mavx2 -DKERNEL_AVX2 -MMD -c -o $@ $<

$(BUILD)/%.avx512.o: %.c Makefile | $(PACKAGES)
	@mkdir -p $(@D)
	$(SAY)$(CC) $(INCLUDES) $(CPPFLAGS) $(ALL_CFLAGS) $(addprefix -mavx512,f bw dq vl) -mprefer-vector-width=512 \
		-DKERNEL_AVX2 -DKERNEL_AVX512 -MMD -c -o $@ $<

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)

# A header that has gone since the last build is no error.
src/%.h: ;
