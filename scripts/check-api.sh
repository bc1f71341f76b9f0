#!/bin/sh
# Fails if a program written against the last release would no longer compile. It compares the
# exported API of the packages outside internal/ with that of the release's commit.
. "$(dirname "$0")/common.sh"

release=dae55c7ae55b
git cat-file -e "$release^{commit}" 2>/dev/null ||
	die "The release's commit, $release, is not in this clone. If the clone is shallow, run: git fetch --unshallow"
scripts/need.sh build
apidiff=$(scripts/tool.sh apidiff)
export CGO_ENABLED=1

make_scratch
mkdir "$scratch/release"
git archive "$release" | tar -x -C "$scratch/release"
# apidiff names each internal package that it skips, and exits 0 whatever it finds.
compare() {
	(cd "$scratch/release" && "$apidiff" -m -w ../old hypersomnia) &&
		"$apidiff" -m -w "$scratch/new" hypersomnia &&
		"$apidiff" -m -incompatible "$scratch/old" "$scratch/new" >"$scratch/changes"
}
compare 2>"$scratch/log" || die "apidiff failed: $(cat "$scratch/log")"
[ ! -s "$scratch/changes" ] || die "These changes break programs written against $release:
$(cat "$scratch/changes")"
say "The exported API still serves programs written against $release."
