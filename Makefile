VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo development)
PREFIX  ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
GOLANGCI_LINT_VERSION := v2.15.0

PROGRAMS  := brickshark brickshark-serve
PLATFORMS := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
GO_BUILD  := CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
LINTER    := dist/tools/$(GOLANGCI_LINT_VERSION)/golangci-lint
MINECRAFT := decode/minecraft/prismarine
RELEASE   := dist/bench/release
RELEASE_COMMIT := b1a74d7

.PHONY: build run site minecraft test test-page firefox race cross lint bench bench-release screenshots install dist clean

build: site
	$(GO_BUILD) -o bin/ $(PROGRAMS:%=./cmd/%)

run: site
	$(GO_BUILD) -o bin/ ./cmd/brickshark-serve
	bin/brickshark-serve $(if $(ADDR),--addr $(ADDR))

# static/site is the copy that brickshark-serve embeds.
site:
	go run ./static/sitegen static/site dist/site

# The Minecraft server and client that some tests run. None of their packages needs an install script.
minecraft: $(MINECRAFT)/node_modules

$(MINECRAFT)/node_modules: $(MINECRAFT)/package-lock.json
	cd $(MINECRAFT) && npm ci --ignore-scripts
	touch $@

# Some packages mostly wait, so more run at once than two cores would be given. Results are not cached, since Go cannot
# tell that the browser or the outside data has changed.
test: site test-page
	go run ./.ci/testreport -count=1 -p 4 -timeout 30m ./... ./.ci/testreport

test-page:
	$(if $(shell command -v npm),cd static && npm test --silent,@echo "skipped the page's unit tests: Node is not installed")

# On Linux, headless Firefox has WebGL only if there is an X display.
firefox: build static/node_modules
	$(if $(shell command -v xvfb-run),xvfb-run -a) node --test static/firefox/page.test.mjs

race:
	go test -race ./cmd/brickshark/internal/... ./viewer/search
	go test -race -run 'Core|Follow' ./cmd/brickshark

cross:
	GOOS=windows GOARCH=amd64 go build ./cmd/...
	GOOS=darwin GOARCH=arm64 go build ./cmd/...

lint: $(LINTER) static/node_modules
	@unformatted=$$(find .ci bundle cmd decode docs static viewer wasm world3d -name node_modules -prune -o -name '*.go' -exec gofmt -l {} +); \
		test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet -tags screenshots ./...
	GOOS=js GOARCH=wasm go vet ./wasm/... ./decode/lego/gamedata/sqlite
	$(LINTER) run ./...
	GOOS=js GOARCH=wasm $(LINTER) run ./wasm/... ./decode/lego/gamedata/sqlite
	cd static && npm run --silent lint
	cd $(MINECRAFT) && $(CURDIR)/static/node_modules/.bin/biome ci --error-on-warnings .

$(LINTER):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

static/node_modules: static/package-lock.json
	cd static && npm ci
	touch $@

# ONLY picks benchmarks as -bench does, such as ONLY=Goal for the table alone, or ONLY=GoalDiff/real for one line of it.
bench: site static/node_modules bench-release
	@echo "engine: $$(cat dist/site/assets/engine-* | wc -c) bytes as sent"
	rm -rf dist/bench/captures dist/bench/goals.txt
	BRICKSHARK_BENCH_TABLE=$(CURDIR)/dist/bench/goals.txt go test -p 1 -timeout 60m -run '^$$' -bench '^Benchmark$(ONLY)' -benchtime 1x \
		$$(grep -rlE --include='*_test.go' '^func Benchmark$(firstword $(subst /, ,$(ONLY)))' bundle cmd decode viewer world3d | sed 's|^|./|; s|/[^/]*$$||' | sort -u)
	$(if $(ONLY),,$(if $(shell command -v xvfb-run),xvfb-run -a) node --test static/firefox/frames.bench.mjs)
	@cat dist/bench/goals.txt 2>/dev/null || true

# The release that the goals are measured against, from this repository's history.
bench-release:
	@if [ -x $(RELEASE)/bin/brickshark ]; then true; \
	elif git cat-file -e $(RELEASE_COMMIT) 2>/dev/null; then \
		mkdir -p $(RELEASE) && git archive $(RELEASE_COMMIT) | tar -x -C $(RELEASE) && $(MAKE) -C $(RELEASE) build VERSION=$(RELEASE_COMMIT); \
	else echo "skipped the goals that compare with a release: this clone lacks commit $(RELEASE_COMMIT)"; fi

screenshots: site
	go test -tags screenshots -count=1 -run Screenshots ./cmd/brickshark-serve/e2e

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install $(PROGRAMS:%=bin/%) "$(DESTDIR)$(PREFIX)/bin"

dist: $(PLATFORMS:%=dist-%)

dist-%: site
	rm -rf dist/stage/$*
	GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) $(GO_BUILD) -o dist/stage/$*/ $(PROGRAMS:%=./cmd/%)
	cp -R README.md LICENSE NOTICE docs dist/stage/$*/
	go run ./.ci/archive.go dist/stage/$* dist/brickshark-$(VERSION)-$*$(if $(findstring windows,$*),.zip,.tar.gz)

clean:
	rm -rf bin dist static/site/assets static/site/index.html static/site/service-worker.js
