#!/bin/sh
# Usage: install.sh [--remove] PREFIX DESTDIR
. "$(dirname "$0")/common.sh"

remove=false
if [ "$1" = --remove ]; then
	remove=true
	shift
fi
# The shell leaves the tilde in PREFIX=~/.local alone when it is an argument to make.
case $1 in
/*) prefix=$1 ;;
\~/*) prefix=$HOME/${1#??} ;;
*) prefix=$PWD/$1 ;;
esac
target=${2:-}$prefix

nearest=$target
while [ ! -e "$nearest" ]; do nearest=$(dirname "$nearest"); done
privileged() {
	if [ -w "$nearest" ]; then "$@"; else as_root "$@"; fi
}

if $remove; then
	for file in bin/hypersomnia share/applications/hypersomnia.desktop share/icons/hicolor/256x256/apps/hypersomnia.png \
		lib/systemd/system/hypersomnia-server.service lib/systemd/system/hypersomnia-list.service \
		lib/systemd/system/hypersomnia-server@.service \
		lib/sysusers.d/hypersomnia.conf share/doc/hypersomnia; do
		privileged rm -rf "$target/$file"
	done
	for file in man/man6/hypersomnia.6.gz bash-completion/completions/hypersomnia fish/vendor_completions.d/hypersomnia.fish \
		zsh/site-functions/_hypersomnia; do
		privileged rm -f "$target/share/$file"
	done
	say "Removed Hypersomnia from $target"
	exit 0
fi

make_scratch
scripts/stage.sh "$prefix" "$scratch"
umask 022
privileged mkdir -p "$target"
# -f replaces a binary that is running.
privileged cp -Rf "$scratch"/* "$target"
say "Installed $target/bin/hypersomnia"
