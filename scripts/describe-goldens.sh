#!/bin/sh
# Usage: describe-goldens.sh BINARY FOLDER
# Writes what a release's binary says of each recording in a folder, beside it, and replaces nothing.
# The tests in game/internal/run/released demand the same of every later build.
set -eu
[ $# -eq 2 ] || { echo "usage: describe-goldens.sh BINARY FOLDER" >&2; exit 2; }

for file in "$2"/*.hsrec; do
	[ ! -e "$file.json" ] || continue
	info=$(TZ=UTC "$1" replay info --json "$file")
	verify=$("$1" replay verify --json "$file")
	review=$("$1" evidence review --json "$file")
	printf '{"info": %s,\n"verify": %s,\n"review": %s}\n' "$info" "$verify" "$review" >"$file.json"
done
