# The viewer's tests drive Chromium through playwright-core.
.PHONY: test-viewer

test-viewer: all tests/viewer/node_modules/.package-lock.json
	WGSIM_BUILD=$(BUILD) node --test --test-concurrency=1 $(wildcard tests/viewer/*.test.js)

tests/viewer/node_modules/.package-lock.json: tests/viewer/package-lock.json | $(PACKAGES)
	cd tests/viewer && npm ci --no-audit --no-fund
