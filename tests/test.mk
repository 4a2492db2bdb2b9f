# Each spec file is a job of its own. Without -j, there is one job for each core.
MAKE_JOBS = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,--jobs=$$(nproc)) SETUP=no

# These start first, so that no core is left waiting at the end.
LONGEST_SPECS := $(patsubst %,spec/%_spec.lua,rules/long_histories engine/bounds rules/peoples rules/properties \
	rules/layout rules/couplings docs/examples cli/limits cli/resume cli/sweep cli/packages cli/atlas engine/bindings)

spec_files = $(sort $(shell find $(1) -type f \( -name '*_spec.lua' $(1:%=-o -path '%') \)))
longest_first = $(foreach file,$(LONGEST_SPECS),$(filter $(file),$(1))) $(filter-out $(LONGEST_SPECS),$(1))

# The sanitizers see only C. The other specs test rules in Lua, through the same calls as these.
SANITIZED_SPECS := spec/engine $(patsubst %,spec/%_spec.lua,catalogue \
	$(addprefix cli/,atlas faults import limits resume run signals sweep) \
	$(addprefix rules/,exports games heightmap hexcrawl lines map properties terrain terrain_edit terrain_water))

QUICK_SPECS = $(call spec_files,$(or $(SPEC),$(if $(filter sanitize,$(VARIANT)),$(SANITIZED_SPECS),spec)))
SLOW_TAG := \#slow
SLOW_SPECS = $(shell grep -l '$(SLOW_TAG)' $(QUICK_SPECS) </dev/null)
BUSTED_TAGS_quick := --exclude-tags=slow
BUSTED_TAGS_slow := --tags=slow

# SPEC names files and folders. If it has other arguments, they go to a single busted.
# $(1) is quick or slow, and $(2) the variable that lists the files.
ifeq ($(words $(SPEC)),$(words $(wildcard $(SPEC))))
spec_logs = $(patsubst %,$(BUILD)/logs/$(1)/%.log,$(call longest_first,$(patsubst $(CURDIR)/%,%,$($(2)))))
run_specs = rm -rf $(BUILD)/logs/$(1) && set -- $(spec_logs) && { [ -z "$$*" ] || $(MAKE_JOBS) "$$@"; } && \
	tests/report_specs.sh "$$@"
else
run_specs = $(BUSTED) $(BUSTED_TAGS_$(1)) $(SPEC)
endif

.PHONY: test test-c test-lua test-slow test-portable test-released

test: test-c test-inputs test-lua

test-c: $(C_TESTS) | $(PACKAGES)
	@for test in $^; do $$test || exit 1; done

test-lua: all
	+@$(call run_specs,quick,QUICK_SPECS)

test-slow: all
	+@$(call run_specs,slow,SLOW_SPECS)

# A failure is only noted here, so that the other files still run.
define log_spec
@mkdir -p $(@D); $(BUSTED) --output=plainTerminal --defer-print $(BUSTED_TAGS_$(1)) $< >$@ 2>&1 </dev/null && \
	echo "  ok     $<" || { echo "Exit status $$?" >>$@; echo "  FAILED $<"; }
endef

$(BUILD)/logs/quick/%.log: %
	$(call log_spec,quick)

$(BUILD)/logs/slow/%.log: %
	$(call log_spec,slow)

test-portable: all
	$(MAKE) VARIANT=portable program
	tests/same_world.sh $(BUILD)/wgsim build/portable/wgsim

# What was written for a release, or saved by one, still works. The cases are kept beside the checkout.
test-released: all
	@if [ -d ../shared ]; then python3 ../shared/tools/check_released.py; else echo "Skipped: ../shared is absent."; fi
