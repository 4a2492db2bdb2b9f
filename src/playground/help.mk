# What the playground's editor knows of the rules and the script API.
build/playground/index.html: build/playground/offers.json

build/playground/offers.json: $(BUILD)/modules/wgsim/core.so $(LUA) \
	$(shell find src/reference src/types src/wgsim src/present rules -type f)
	@mkdir -p $(@D)
	$(GENERATE) 'io.write(require("reference").offers())' >$@
