#!/bin/sh
# Usage: need.sh GROUP...
# Installs the missing system packages of each group on Debian and Ubuntu. Elsewhere it names them.
. "$(dirname "$0")/common.sh"

packages=
for group; do
	case $group in
	build) packages="$packages ca-certificates gcc libc6-dev libchipmunk-dev libenet-dev" ;;
	display) packages="$packages $display_packages" ;;
	test) packages="$packages xvfb xauth xdotool ffmpeg openbox xclip x11-xkb-utils pulseaudio pulseaudio-utils" ;;
	arm64) packages="$packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user" ;;
	engine) packages="$packages clang lld wasi-libc libclang-rt-dev-wasm32" ;;
	nat) packages="$packages iproute2 nftables util-linux mount" ;;
	web) packages="$packages libdeflate-tools" ;;
	browser) packages="$packages chromium" ;;
	node) packages="$packages nodejs" ;;
	package) packages="$packages dpkg-dev" ;;
	wine) packages="$packages wine wine64 gcc-mingw-w64-x86-64-win32" ;;
	zip) packages="$packages zip" ;;
	lintian) packages="$packages lintian" ;;
	bootstrap) packages="$packages debootstrap git" ;;
	*) die "need.sh: no group is called $group" ;;
	esac
done

have go || die "Go is not on the PATH. Install Go $(sed -n 's/^go //p' go.mod) or later."

# links tries the C libraries as the build uses them. Some systems' Chipmunk packages lack the static library.
# shellcheck disable=SC2086
links() {
	chipmunk=-l:libchipmunk.a
	[ "$(go env GOOS)" = linux ] || chipmunk=-lchipmunk
	make_scratch
	printf '#include <chipmunk/chipmunk.h>\n#include <enet/enet.h>\nint main(void) { return !cpBodyNew(1, 1) + enet_initialize(); }\n' |
		${CC:-cc} ${CGO_CFLAGS:-} -x c - -o "$scratch/probe" ${CGO_LDFLAGS:-} $chipmunk -lenet -lm && return
	say "A program that uses ENet and Chipmunk does not build. On Linux, Chipmunk must include its static library, libchipmunk.a."
	return 1
}

present() {
	case $1 in
	build) links ;;
	display) [ "$(uname)" != Linux ] || PATH=$PATH:/sbin ldconfig -p 2>/dev/null | grep -q 'libGL\.so' ;;
	test) have Xvfb && have xdotool && have ffmpeg && have openbox && have xclip && have setxkbmap && have pulseaudio && have parec ;;
	nat) PATH=$PATH:/usr/sbin:/sbin && have ip && have nft && have unshare ;;
	web) have libdeflate-gzip ;;
	wine) have wine && have x86_64-w64-mingw32-gcc ;;
	zip) have zip ;;
	browser) have chromium ;;
	engine) have clang && have wasm-ld ;;
	*) false ;;
	esac
}

if ! have apt-get || ! have dpkg-query; then
	for group; do
		present "$group" || die "Packages are installed for you only on Debian and Ubuntu. Install this system's equivalents of:$packages"
	done
	exit 0
fi

missing=
for package in $packages; do
	dpkg-query -W -f '${Architecture} ${db:Status-Status}\n' "$package" 2>/dev/null |
		grep -Eq "^(all|$(dpkg --print-architecture)) installed" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

say "Installing missing system packages:$missing"
[ "$(id -u)" = 0 ] || have sudo || die "There is no sudo here. As root, run: apt-get install$missing"
as_root apt-get -qq update || say "Some package lists could not be updated; trying with those that are here."
# shellcheck disable=SC2086
as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 install --no-install-recommends $missing >&2
