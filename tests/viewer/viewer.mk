# The viewer's tests drive Chromium through playwright-core. Those tagged #firefox, the playground's too, also Firefox.
.PHONY: test-viewer test-firefox

test-viewer: all tests/viewer/node_modules/.package-lock.json
	WGSIM_BUILD=$(BUILD) node --test --test-concurrency=1 $(wildcard tests/viewer/*.test.js)

FIREFOX_TAG := \#firefox
test-firefox: all playground tests/viewer/node_modules/.package-lock.json
	WGSIM_BUILD=$(BUILD) WGSIM_BROWSER=firefox node --test --test-concurrency=1 --test-name-pattern='$(FIREFOX_TAG)' \
		$$(grep -l '$(FIREFOX_TAG)' tests/viewer/*.test.js tests/playground/*.test.js)

tests/viewer/node_modules/.package-lock.json: tests/viewer/package-lock.json | $(PACKAGES)
	cd tests/viewer && npm ci --no-audit --no-fund
