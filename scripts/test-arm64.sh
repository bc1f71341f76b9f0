#!/bin/sh
# Runs the tests of pinned hashes as an arm64 program under qemu-user, linked
# with Debian's arm64 Chipmunk. Arguments replace the default ones of go test.
set -eu
cd "$(dirname "$0")/.."

if ! command -v apt-get >/dev/null; then
	echo "test-arm64.sh needs Debian: it takes a cross compiler, qemu-user and the arm64 Chipmunk from apt." >&2
	exit 1
fi

missing=
for package in gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user libchipmunk-dev; do
	dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
if [ -n "$missing" ]; then
	echo "Installing:$missing"
	sudo=
	[ "$(id -u)" = 0 ] || sudo=sudo
	$sudo apt-get update -qq
	# shellcheck disable=SC2086 # one word a package
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
fi

# The arm64 package is unpacked in a cache, with package lists of its own, so
# the system never learns of a second architecture.
version=$(dpkg-query -W -f '${Version}\n' libchipmunk-dev | head -n 1)
root=${XDG_CACHE_HOME:-$HOME/.cache}/hypersomnia/chipmunk-$version-arm64
if [ ! -d "$root" ]; then
	echo "Unpacking the arm64 libchipmunk-dev into $root"
	work=$(mktemp -d)
	trap 'rm -rf "$work"' EXIT
	mkdir -p "$work/lists/partial" "$work/cache" "$(dirname "$root")"
	arm_apt() {
		apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" \
			-o Dir::State::lists="$work/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$work/cache" "$@"
	}
	(cd "$work" && arm_apt update && arm_apt download libchipmunk-dev)
	dpkg-deb -x "$work"/libchipmunk-dev_*_arm64.deb "$work/root"
	mv "$work/root" "$root"
fi

[ $# -gt 0 ] || set -- -run Pinned ./physics ./game/internal/determinism
GOARCH=arm64 CGO_ENABLED=1 CC=aarch64-linux-gnu-gcc \
	CGO_CFLAGS="-O2 -I$root/usr/include" CGO_LDFLAGS="-L$root/usr/lib/aarch64-linux-gnu" \
	go test -exec 'qemu-aarch64 -L /usr/aarch64-linux-gnu' "$@"
