# "make help" lists the targets.

PREFIX  ?= /usr/local
COMMIT  := $(shell git describe --always --abbrev=12 --dirty --exclude '*' 2>/dev/null)
VERSION ?= 0.1.0
LDFLAGS := -X main.release=$(VERSION) -X main.commit=$(COMMIT)

# Go turns cgo off when it finds no C compiler, and then reports only missing symbols.
export CGO_ENABLED := 1

.PHONY: build web windows macos check-systems test-wine test-browser run test soak campaign bandwidth bots rates engine test-node test-race test-nat test-arm64 repin bench generate lint fuzz install uninstall package clean help
# Once the browser game has been built, the program carries it, and it is kept up to date.
SITE    := game/internal/run/hosting/site/files
WEB     ?= $(if $(wildcard $(SITE)/index.html),web)


build: ## Build bin/hypersomnia
	@scripts/need.sh build
	@$(if $(WEB),scripts/web.sh '$(VERSION)')
	go build -tags '$(WEB)' -ldflags '$(LDFLAGS)' -o bin/hypersomnia ./cmd/hypersomnia

web: ## Build bin/hypersomnia with the browser game in it, and a static site in dist/web
	@$(MAKE) --no-print-directory build WEB=web

run: ## Start the lab; ARGS='--rtt 150ms' passes flags
	@scripts/need.sh build $(if $(DISPLAY),display)
	@$(MAKE) --no-print-directory build
	@scripts/lab.sh bin/hypersomnia $(ARGS)

test: ## Run the tests
	@scripts/need.sh build display test
	@scripts/each-module.sh go test -vet off ./...

engine: ## Build Chipmunk from its source for the targets without cgo
	@scripts/engine.sh

test-browser: web windows ## Play in a real Chromium, also with Linux and Windows clients; ARGS='-run Static'
	@scripts/need.sh browser
	go test -vet off -tags browser -count 1 -timeout 20m ./game/web $(ARGS)

windows macos: WEB = web
windows: ## Build bin/hypersomnia.exe, and a zip of it in dist/; WEB= leaves the browser game out
	@$(if $(WEB),scripts/web.sh '$(VERSION)')
	@scripts/cross.sh windows amd64 '$(VERSION)' -tags '$(WEB)' -ldflags '-s -w $(LDFLAGS)'

macos: ## Build a zip for macOS in dist/; MAC=amd64 for Intel's processors
	@$(if $(WEB),scripts/web.sh '$(VERSION)')
	@scripts/cross.sh macos $(or $(MAC),arm64) '$(VERSION)' -tags '$(WEB)' -ldflags '-s -w $(LDFLAGS)'

test-wine: windows ## Check the pinned hashes, the handling of files and the .exe, under wine
	@scripts/need.sh display test
	@scripts/test-wine.sh
	go test -vet off -tags wine -count 1 ./game/internal/tools/onwine $(ARGS)

test-node: ## Check the pinned hashes as WebAssembly, under node
	@scripts/test-node.sh

test-race: ## Run the race detector on the packages that start goroutines; PACKAGES=./netproto/link picks some
	@scripts/test-race.sh

test-nat: web ## Join by invite and by browser through NATs, in network namespaces; needs root or user namespaces
	@scripts/need.sh nat browser
	@scripts/test-nat.sh bin/hypersomnia $(ARGS)

test-arm64: ## Check the pinned hashes on arm64, under qemu-user
	@scripts/test-arm64.sh

repin: ## Rewrite the pinned hashes of an unreleased ruleset: RULESET=3
	@[ '$(RULESET)' -gt 0 ] 2>/dev/null || { echo 'Name the ruleset by its number: make repin RULESET=3' >&2; exit 2; }
	go test ./game/internal/run/determinism -run Pinned -repin $(RULESET)

bench: ## Print the table of ratios; ARGS='-run physics -cpuprofile FILE' passes flags
	@scripts/need.sh build display test
	@cd game/bench && $(if $(DISPLAY),,xvfb-run --auto-servernum) go run . $(ARGS)

soak: build ## Load a server with 64 clients for ten minutes; ARGS='--mixed --duration 1h'
	go run ./game/internal/tools/soak soak $(ARGS)

bots: ## Play 20 ten-minute matches of bots on each map and mode; ARGS='-seeds 2'
	@scripts/need.sh build
	go run ./game/internal/tools/botstats $(ARGS)

rates: ## Measure the cheat detectors on 200 matches; ARGS='-hands strokes.csv'
	@scripts/need.sh build
	go run ./game/internal/tools/detectorrates $(ARGS)

bandwidth: build ## Count a server's traffic at each send rate, and at a lossy relay for 2, 16 and 64 players
	go test ./game/internal/net/server -v -run 'EachRate|ThinLink'
	go run ./game/internal/tools/soak bandwidth $(ARGS)

campaign: ## Play random scenarios of faults, and save those that fail; ARGS='-play 3000m'
	@scripts/need.sh build
	go run ./game/internal/tools/campaign $(ARGS)

generate: ## Regenerate the message codecs
	go generate ./...

lint: ## Run golangci-lint and go vet
	@scripts/need.sh build
	@lint=$$(scripts/tool.sh golangci-lint) && scripts/each-module.sh "$$lint" run --allow-serial-runners ./...
	@scripts/each-module.sh go vet ./...

check-systems: engine ## Type-check the tree for the browser, Windows and macOS, without compiling it
	go run ./internal/systems

fuzz: ## Run every fuzz target in turn; FUZZTIME=1m each
	@scripts/need.sh build
	@scripts/fuzz.sh $(or $(FUZZTIME),1m)

install: build ## Install under PREFIX (/usr/local), inside DESTDIR if given
	@$(if $(DESTDIR),,scripts/need.sh display)
	@scripts/install.sh '$(PREFIX)' '$(DESTDIR)'

uninstall: ## Remove what install put under PREFIX
	@scripts/install.sh --remove '$(PREFIX)' '$(DESTDIR)'

package: web windows ## Build a .deb, a tarball, a Windows zip and the static site in dist/
	@scripts/need.sh package
	@scripts/package.sh '$(VERSION)'

clean: ## Remove bin/, dist/ and the built browser game
	rm -rf bin dist $(SITE)

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile | expand -t 14
