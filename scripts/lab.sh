#!/bin/sh
# Usage: lab.sh BINARY [FLAG...]
# Opens the lab's window, or runs a short headless lab where there is no display.
. "$(dirname "$0")/common.sh"

binary=$1
shift
if [ -n "${DISPLAY:-}" ] || [ "$(uname)" = Darwin ]; then
	exec "$binary" lab "$@"
fi
say "There is no display (DISPLAY is not set), so this is a short headless lab."
exec "$binary" lab --headless --duration 5s "$@"
