#!/bin/sh
# Usage: each-module.sh COMMAND...
# Runs a command in the main module and in each nested one, and fails if it failed in any.
. "$(dirname "$0")/common.sh"

status=0
for module in $(find . -name go.mod ! -path '*/testdata/*' ! -path '*/.*/*' | sed 's|/go.mod$||' | sort); do
	say "$module: $*"
	(cd "$module" && "$@") || status=1
done
exit $status
