#!/bin/sh
# Usage: tool.sh NAME
# Prints the path of a pinned tool, building it first if need be. Tools stay out of go.mod.
. "$(dirname "$0")/common.sh"

case $1 in
golangci-lint) package=github.com/golangci/golangci-lint/v2/cmd/golangci-lint version=v2.15.0 ;;
nfpm) package=github.com/goreleaser/nfpm/v2/cmd/nfpm version=v2.48.0 ;;
apidiff) package=golang.org/x/exp/cmd/apidiff version=v0.0.0-20261211212107-2c960c75c82f ;;
go-winres) package=github.com/tc-hib/go-winres version=v0.3.3 ;;
wasm2go) package=github.com/ncruces/wasm2go version=v0.4.22 ;;
*) die "tool.sh: no tool is called $1" ;;
esac

for tool in "$(command -v "$1" || true)" "$PWD/bin/tools/$1"; do
	if [ -x "$tool" ] && go version -m "$tool" 2>/dev/null | grep -Eq "^.mod.*[[:space:]]$version([[:space:]]|$)"; then
		echo "$tool"
		exit 0
	fi
done
say "Building $1 $version in bin/tools"
GOBIN=$PWD/bin/tools CGO_ENABLED=0 go install "$package@$version" >&2
echo "$tool"
