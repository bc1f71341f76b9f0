#!/bin/sh
# Usage: check-installs.sh
# Installs the committed tree in three ways (the .deb, the tarball, and "make install" from a clone) under a scratch
# folder, deletes the clone, and runs a headless lab from each. check-fresh.sh installs the .deb for real.
. "$(dirname "$0")/common.sh"

commit=$(git rev-parse --short=12 HEAD)
nfpm=$(scripts/tool.sh nfpm)
make_scratch
git clone -q "file://$PWD" "$scratch/clone"
cd "$scratch"
PATH=${nfpm%/*}:$PATH make -C clone package install PREFIX="$scratch/made"
clone/scripts/need.sh lintian
# The project has no contact address.
lintian --fail-on error --suppress-tags malformed-contact clone/dist/*.deb
dpkg-deb -x clone/dist/*.deb deb
mkdir tarball
tar -xzf clone/dist/*.tar.gz -C tarball --strip-components 1
rm -rf clone

for prefix in deb/usr tarball made; do
	"$prefix/bin/hypersomnia" --version | grep "commit $commit," || die "$prefix: --version does not name $commit"
	for name in Chipmunk2D ENet 'The Go fonts' github.com/hajimehoshi/ebiten; do
		grep -q "^$name" "$prefix/share/doc/hypersomnia/THIRD-PARTY-NOTICES.txt" || die "$prefix: no notice for $name"
	done
	gzip -cd "$prefix/share/man/man6/hypersomnia.6.gz" | grep -q '^.SS "lab' || die "$prefix: no manual page"
	[ -s "$prefix/share/bash-completion/completions/hypersomnia" ] || die "$prefix: no completion"
	HYPERSOMNIA_HOME=$scratch/home "$prefix/bin/hypersomnia" lab --headless --duration 3s --json >report.json
	grep final_hash report.json || die "$prefix: the lab printed no report"
done
say "All three installs ran the lab."
