#!/bin/sh
# Usage: stage.sh PREFIX FOLDER
# Lays out in FOLDER the files that belong under PREFIX. The .deb, the tarball and "make install" all start here.
. "$(dirname "$0")/common.sh"

prefix=$1 tree=$2
umask 022
docs=$tree/share/doc/hypersomnia icons=$tree/share/icons/hicolor/256x256/apps
mkdir -p "$tree/bin" "$tree/share/applications" "$tree/lib/systemd/system" "$tree/lib/sysusers.d" "$docs" "$icons"

install -m 755 bin/hypersomnia "$tree/bin/hypersomnia"
sed "s|@PREFIX@|$prefix|" packaging/hypersomnia.desktop >"$tree/share/applications/hypersomnia.desktop"
for unit in packaging/*.service; do
	sed "s|@PREFIX@|$prefix|" "$unit" >"$tree/lib/systemd/system/${unit#packaging/}"
done
cat packaging/sysusers.conf >"$tree/lib/sysusers.d/hypersomnia.conf"
cat game/internal/present/art/icon.png >"$icons/hypersomnia.png"

put() { mkdir -p "$(dirname "$tree/$1")" && cat >"$tree/$1"; }
manual=$(bin/hypersomnia manual)
printf '%s\n' "$manual" | gzip -9n | put share/man/man6/hypersomnia.6.gz
put share/bash-completion/completions/hypersomnia <packaging/completion/hypersomnia.bash
put share/fish/vendor_completions.d/hypersomnia.fish <packaging/completion/hypersomnia.fish
put share/zsh/site-functions/_hypersomnia <packaging/completion/hypersomnia.zsh

cp -R README.md docs "$docs"
cat LICENSE >"$docs/copyright"
scripts/notices.sh >"$docs/THIRD-PARTY-NOTICES.txt"
chmod -R u=rwX,go=rX "$tree"
