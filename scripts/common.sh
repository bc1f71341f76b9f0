# shellcheck shell=sh
# Sourced by the other scripts, which then run from the repository's root.

set -eu
cd "$(dirname "$0")/.."

say() { printf '%s\n' "$*" >&2; }

die() {
	say "$*"
	exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

# as_root runs a command, through sudo only if it has to.
as_root() {
	if [ "$(id -u)" = 0 ]; then
		"$@"
	elif have sudo; then
		sudo "$@"
	else
		die "There is no sudo here. Run this as root, then try again: $*"
	fi
}

# make_scratch sets $scratch to a folder that is removed on exit.
make_scratch() {
	scratch=$(mktemp -d)
	trap 'rm -rf "$scratch"' EXIT
	trap 'exit 130' INT TERM
}

# Debian's names for what Ebitengine loads when a window opens.
# shellcheck disable=SC2034
display_packages='libx11-6 libxcursor1 libxext6 libxi6 libxinerama1 libxrandr2 libxrender1 libgl1 libglx0 libgl1-mesa-dri'
