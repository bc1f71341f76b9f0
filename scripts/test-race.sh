#!/bin/sh
# Usage: test-race.sh [GO TEST FLAGS]
# Runs the race detector on every package that starts a goroutine, or on those in PACKAGES.
. "$(dirname "$0")/common.sh"

scripts/need.sh build display test
packages=${PACKAGES:-$(go list -f '{{range .GoFiles}}{{$.Dir}}/{{.}} {{end}}{{range .CgoFiles}}{{$.Dir}}/{{.}} {{end}}' ./... |
	xargs grep -lE '^[[:space:]]*go [[:alpha:](]|\.Go\(' | xargs -n 1 dirname | sort -u)}
# shellcheck disable=SC2086
go test -race -vet=off "$@" $packages
