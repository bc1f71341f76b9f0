#!/bin/sh
# Runs the tests of pinned hashes as an arm64 program under qemu-user, linked
# with Debian's arm64 Chipmunk. Arguments replace the default ones of go test.
. "$(dirname "$0")/common.sh"

have apt-get || die "This needs Debian, whose apt has a cross compiler, qemu-user and the arm64 Chipmunk."
scripts/need.sh build arm64

# The arm64 package is unpacked in a cache, with package lists of its own, so
# the system never learns of a second architecture.
version=$(dpkg-query -W -f '${Version}\n' libchipmunk-dev | head -n 1)
root=${XDG_CACHE_HOME:-$HOME/.cache}/hypersomnia/chipmunk-$version-arm64
if [ ! -d "$root" ]; then
	say "Unpacking the arm64 libchipmunk-dev into $root"
	make_scratch
	mkdir -p "$scratch/lists/partial" "$scratch/cache" "$(dirname "$root")"
	arm_apt() {
		apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" \
			-o Dir::State::lists="$scratch/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$scratch/cache" "$@"
	}
	(cd "$scratch" && arm_apt update && arm_apt download libchipmunk-dev) ||
		die "The mirrors in apt's sources have no arm64 packages. Debian's do; Ubuntu keeps them on a mirror of ports."
	dpkg-deb -x "$scratch"/libchipmunk-dev_*_arm64.deb "$scratch/root"
	mv "$scratch/root" "$root"
fi

[ $# -gt 0 ] || set -- -run Pinned ./physics ./game/internal/run/determinism
GOARCH=arm64 CGO_ENABLED=1 CC=aarch64-linux-gnu-gcc \
	CGO_CFLAGS="-O2 -I$root/usr/include" CGO_LDFLAGS="-L$root/usr/lib/aarch64-linux-gnu" \
	go test -exec 'qemu-aarch64 -L /usr/aarch64-linux-gnu' "$@"
