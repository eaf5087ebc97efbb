GOLANGCI_VERSION := 2.12.2
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)
CLANG = $(shell scripts/setup --print-clang)

ifeq ($(shell uname),Darwin)
BREW := $(shell brew --prefix)
export PATH := $(BREW)/opt/llvm/bin:$(PATH)
export CGO_CPPFLAGS += -I$(BREW)/include
export CGO_LDFLAGS += -L$(BREW)/lib
endif
export CGO_ENABLED := 1

.PHONY: build demo test race fuzz lint bench soak programs planted mutants audit dist clean
.NOTPARALLEL:

build:
	go build -o bin/ ./cmd/...

demo:
	@scripts/setup demo
	@$(MAKE) --no-print-directory build
	@scripts/demo

test:
	@scripts/setup test
	@$(MAKE) --no-print-directory lint
	go test ./...

race:
	@scripts/setup test
	GORACE='halt_on_error=1 atexit_sleep_ms=0' go test -race -timeout 0 ./...

FUZZTIME = 10m

fuzz:
	@scripts/setup test
	@scripts/fuzz $(FUZZTIME)

# Models join conditions with & and |, which do not branch.
MODEL_WARNINGS = -Wall -Werror -Wno-bitwise-instead-of-logical -Wno-bitwise-conditional-parentheses -Imodels/include
MODELS = $(filter-out models/testdata/%,$(wildcard models/*/*))

lint: $(GOLANGCI)
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./...
	$(GOLANGCI) run
	$(CLANG) -fsyntax-only -std=c11 -ffreestanding $(MODEL_WARNINGS) $(filter %.c,$(MODELS))
	$(CLANG) -fsyntax-only -std=gnu++20 -fno-access-control $(MODEL_WARNINGS) $(filter %.cpp,$(MODELS))
	cd rust && cargo fmt --all --check && cargo clippy --quiet -- -D warnings
	shellcheck scripts/* .ci/run examples/ci/*.sh

bench: build
	go test -run '^$$' -bench . ./...
	go run ./bench $(BENCH)

soak: programs planted mutants audit fuzz

programs:
	@scripts/setup test
	@$(MAKE) --no-print-directory build
	go run ./soak $(SOAK)

planted:
	@$(MAKE) --no-print-directory programs SOAK='-plant $(SOAK)'

mutants:
	@scripts/setup test
	go test ./soak/mutants -v -timeout 0 -mutants 1700
	go test ./internal/proof/equivalence -v -timeout 0 -run NoMutant -mutants 300

audit:
	@scripts/setup test
	go test ./internal/term ./internal/path ./internal/solver ./internal/solver/blast -v -timeout 0 -run 'Z3|Restricted|NarrowRanges' -audit 10

dist:
	@scripts/setup demo
	@scripts/dist

clean:
	rm -rf bin dist .tools

$(GOLANGCI):
	@mkdir -p .tools
	@if golangci-lint version 2>/dev/null | grep -qF 'version $(GOLANGCI_VERSION) '; then \
		ln -sf "$$(command -v golangci-lint)" $@; \
	else \
		echo "Building golangci-lint $(GOLANGCI_VERSION) into .tools, once."; \
		GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION) && \
		mv .tools/golangci-lint $@; \
	fi
