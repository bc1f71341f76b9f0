#!/bin/sh
# Usage, as root: check-fresh.sh [deb] [run] [test]     (all three if none is given)
# Tries the committed tree as a new user would, each step in a fresh Debian root:
#   deb        installs dist/*.deb with apt, and runs a lab, the server as its own user, and a lab in a window
#   run, test  run "make run" and "make test" with only Go and make installed
# SUITE and MIRROR choose the Debian. Go, its module cache and the network settings are borrowed from this machine.
. "$(dirname "$0")/common.sh"

[ "$(id -u)" = 0 ] || die "Making a Debian root needs root."
[ $# -gt 0 ] || set -- deb run test
scripts/need.sh bootstrap
scripts/each-module.sh go list -deps -test ./... >/dev/null # fills the module cache
make_scratch
debootstrap --variant=minbase "${SUITE:-bookworm}" "$scratch/base" ${MIRROR:+"$MIRROR"} >"$scratch/log" || die "$(tail "$scratch/log")"
cp /etc/hosts "$scratch/base/etc/hosts"
apt-config dump | grep -Ei '^Acquire::https?::Proxy' >"$scratch/base/etc/apt/apt.conf.d/proxy" || true

# The mounts live in a namespace of their own, so they are gone before the root is deleted.
inside() {
	# shellcheck disable=SC2016
	unshare --mount sh -ec '
		root=$1 goroot=$2 modules=$3
		shift 3
		mkdir -p "$root/usr/local/go" "$root/modules"
		mount -t proc proc "$root/proc"
		mount --bind -o ro "$goroot" "$root/usr/local/go"
		mount --bind -o ro "$modules" "$root/modules"
		exec chroot "$root" "$@"' sh "$root" "$(go env GOROOT)" "$(go env GOMODCACHE)/cache/download" \
		env -i HOME=/root PATH=/usr/local/go/bin:/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive \
		${http_proxy:+"http_proxy=$http_proxy"} GOPROXY=file:///modules sh -exc "$1"
}

for step; do
	root=$scratch/root
	rm -rf "$root"
	cp -a "$scratch/base" "$root"
	case $step in
	deb)
		cp dist/*.deb "$root/root/hypersomnia.deb" || die 'Run "make package" first, with one .deb in dist/.'
		inside 'apt-get -qq update
			apt-get -qq install --no-install-recommends /root/hypersomnia.deb >/dev/null
			hypersomnia --version
			id hypersomnia
			hypersomnia lab --headless --duration 3s
			install -d -o hypersomnia /var/lib/hypersomnia
			HYPERSOMNIA_HOME=/var/lib/hypersomnia runuser -u hypersomnia -- hypersomnia server --listen 127.0.0.1:0 --duration 1s
			apt-get -qq install --no-install-recommends xvfb xauth >/dev/null
			xvfb-run -a hypersomnia lab --duration 2s --screenshot /tmp/lab.png
			test -s /tmp/lab.png
			apt-get -qq purge hypersomnia >/dev/null'
		;;
	run | test)
		git archive --prefix=hypersomnia/ HEAD | tar -x -C "$root/root"
		inside "apt-get -qq install --no-install-recommends make >/dev/null; cd /root/hypersomnia; make $step"
		;;
	*) die "check-fresh.sh: no step is called $step" ;;
	esac
	say "In a fresh root, $step passed."
done
