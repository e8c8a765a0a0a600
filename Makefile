CLI      ?= terraform
# Acceptance tests spend much of their time idle, so PACKAGES of them run at once, each with PARALLEL tests.
PARALLEL ?= 10
PACKAGES ?= 3
PROVIDER := bin/terraform-provider-steady$(shell go env GOEXE)
TOOLS    := scripts/tools.sh

export PATH               := $(CURDIR)/.tools/bin:$(PATH)
export CHECKPOINT_DISABLE := 1
export STEADY_CLI         := $(CLI)
# In a cache that checkouts share, one reports the findings of another, under that one's paths.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache

# Only link flags differ between targets. A compile flag would make each of them compile the cloud SDKs anew.
LDFLAGS = -s -w -X main.version=$(or $(VERSION),dev)
RUN     = STEADY_PROVIDER="$(CURDIR)/$(PROVIDER)" go run

# LIVE counts only on the command line: a stray variable in the environment must not reach real accounts.
ifneq ($(origin LIVE),command line)
LIVE :=
endif

.PHONY: help build generate check test unit race testacc sandbox demo compat converge chaos bench sweep schemas lint install dist clean
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  %-9s %s\n", $$1, $$2 }' Makefile
	@printf '\nCLI=tofu uses OpenTofu. ARGS goes to sandbox, demo, compat, chaos, bench and sweep: try ARGS=-h.\n'

build: ## Build the provider into bin/
	go build -ldflags "$(LDFLAGS)" -o $(PROVIDER) .

generate: ## Turn the specs in resources/ into code, tests and docs
	go run ./generator generate

check: ## Fail if generated files are stale
	go run ./generator check $(ARGS)

test: unit ## Run the unit tests, then about ten minutes of acceptance tests, chosen by what changed (ALL=1 for all)
	@folders=$(if $(ALL),,$$(go run ./scripts/changed)) && FOLDERS=$$folders $(MAKE) --no-print-directory testacc

unit: ## Run the unit tests
	@$(TOOLS) $(CLI) moto
	TF_ACC= go test $$(go list ./... | grep -v '/acceptance') $(TESTARGS)

# The race detector compiles every dependency anew, so these are the concurrent packages that import
# neither AWS's SDK nor Google's.
CONCURRENT := provider/session provider/content provider/ibm
# These use synctest, whose timers share one race context: two threads in it crash the detector (golang/go#78156).
# One thread finds the same races, since the detector goes by what is synchronized, and not by what overlaps.
FAKE_CLOCK := provider/engine provider/retry provider/remote sandbox/sim

race: ## Run the unit tests of the concurrent packages under the race detector
	go test -race $(addprefix ./,$(CONCURRENT)) $(TESTARGS)
	go test -race -cpu 1 $(addprefix ./,$(FAKE_CLOCK)) $(TESTARGS)

testacc: build ## Run the acceptance tests on the sandbox (TESTARGS='-run Layer -v'; LIVE=1 for real accounts)
	@$(TOOLS) $(CLI) $(if $(filter 1,$(LIVE)),,moto)
	TF_ACC=1 STEADY_LIVE=$(LIVE) STEADY_PROVIDER="$(CURDIR)/$(PROVIDER)" \
		scripts/testacc.sh -count=1 -p $(PACKAGES) -parallel $(PARALLEL) -timeout $(if $(filter 1,$(LIVE)),4h,1h) $(TESTARGS)

sandbox: ## Leave the local cloud running, and print the variables that point at it
	@$(TOOLS) moto
	@go run ./sandbox/cmd/sandbox $(ARGS)

demo: build ## Watch a layer, a function and a certificate apply through their faults; needs no account
	@$(TOOLS) --any $(CLI) moto
	@$(RUN) ./scripts/demo $(ARGS)

compat: build ## Switch each resource to and from the official providers, and print the parity table (ARGS='-types TYPE', or -changed)
	@$(TOOLS) terraform tofu moto providers
	@$(RUN) ./scripts/compat $(ARGS)
	$(if $(ARGS),,@$(MAKE) --no-print-directory converge)

converge: ## Check the sandbox with the official providers alone; mostly their sleeps
	@$(TOOLS) terraform moto providers
	TF_ACC=1 go test ./sandbox/aws ./sandbox/google -count=1 -timeout 30m -run TestOfficialProviderConverges

chaos: build ## Apply, change and destroy the examples under seeded random faults
	@$(TOOLS) $(CLI) moto
	@$(RUN) ./scripts/chaos $(ARGS)

bench: build ## Time Steady beside the official providers
	@$(TOOLS) $(CLI) tofu moto providers
	@$(RUN) ./scripts/bench $(ARGS)

sweep: ## Remove the test-prefixed objects that live tests left behind
	@go run ./scripts/sweep $(ARGS)

schemas: ## Write the snapshot of the official schemas anew (ARGS='TYPE data.TYPE' adds types)
	@$(TOOLS) terraform providers
	@go run ./scripts/schemas $(ARGS)

lint: ## Run golangci-lint and go vet on all code and tests
	$(TOOLS) golangci-lint && golangci-lint run
	go vet ./...

install: ## Install the steady command (into BINDIR, or ~/.local/bin), and the provider where init finds it
	@BINDIR="$(BINDIR)" scripts/install.sh $(VERSION)

dist: ## Build release zips, checksums and manifest into dist/ (TARGETS=host for this machine alone)
	@$(TOOLS) goreleaser
	@VERSION="$(VERSION)" scripts/dist.sh $(TARGETS)

clean: ## Remove bin/, dist/ and .tools/
	rm -rf bin dist .tools
