#!/bin/sh
# Usage: fuzz.sh DURATION [PACKAGE...]
# Runs each fuzz target for that long.
. "$(dirname "$0")/common.sh"

duration=$1
shift
status=0
for package in $(go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}' "${@:-./...}" | sed "s|^$PWD|.|"); do
	# shellcheck disable=SC2013
	for target in $(sed -n 's/^func \(Fuzz[A-Za-z0-9_]*\)(.*/\1/p' "$package"/*_test.go); do
		say "$package: $target"
		# By default Go may spend a minute shrinking each new input, which would be the whole run.
		go test -run '^$' -fuzz "^$target\$" -fuzztime "$duration" -fuzzminimizetime 20x "$package" || status=1
	done
done
exit $status
