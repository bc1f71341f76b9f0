#!/bin/sh
# Runs Go tests as Windows programs, under wine: the pinned hashes of every ruleset, the files of
# earlier releases, and the packages that replace and lock files. Arguments replace those of go test.
. "$(dirname "$0")/common.sh"

scripts/engine.sh
scripts/wine.sh
on_windows() { GOOS=windows GOARCH=amd64 CGO_ENABLED=0 go test -vet off -exec "'$PWD/scripts/wine.sh'" "$@"; }

if [ $# -gt 0 ]; then
	on_windows "$@"
	exit
fi
game=./game/internal
on_windows -run Pinned ./physics $game/run/determinism
# Wine 8 makes no symbolic links, and ignores a rename that changes only the letter case.
on_windows -skip 'FollowsALink|InLetterCaseAlone' ./internal/atomicfile $game/base/userfiles $game/run/released $game/record/library \
	$game/present/settings $game/screens/editor/draft $game/run/hosting/bans
