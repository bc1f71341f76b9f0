#!/bin/sh
# Usage: wine.sh [PROGRAM.exe ARGUMENT...]
# Becomes a Go program for Windows, running under wine in the current folder. With no program, it only prepares wine.
# With --wait, it returns once every program and service of wine's has ended.
caller=$PWD
. "$(dirname "$0")/common.sh"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/hypersomnia
# The overrides load wine-shim.c, and keep wine from offering downloads and from changing the desktop's menus.
export WINEPREFIX="$cache/wine" WINEDEBUG="${WINEDEBUG:--all}" WINEDLLOVERRIDES='bcryptprimitives=n;mscoree,mshtml,winemenubuilder.exe='

prepared() { cmp -s scripts/wine-shim.c "$WINEPREFIX/wine-shim.c" && have wine; }
if ! prepared; then
	mkdir -p "$cache"
	exec 9>"$cache/wine.lock"
	flock 9
	if ! prepared; then
		scripts/need.sh wine
		say "Preparing wine in $WINEPREFIX"
		env -u DISPLAY wineboot --init >&2 9>&-
		wineserver --wait
		x86_64-w64-mingw32-gcc -O2 -Wall -shared scripts/wine-shim.c -ladvapi32 -lws2_32 -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
		cp scripts/wine-shim.c "$WINEPREFIX"
	fi
	exec 9>&-
fi
cd "$caller"
[ "${1:-}" != --wait ] || exec wineserver --wait
[ $# = 0 ] || exec wine "$@"
