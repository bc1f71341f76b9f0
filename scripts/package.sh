#!/bin/sh
# Usage: package.sh VERSION
# Builds dist/*.deb and dist/*.tar.gz from bin/hypersomnia and dist/web.
. "$(dirname "$0")/common.sh"

version=$1 arch=$(go env GOARCH) repository=$PWD
nfpm=$(scripts/tool.sh nfpm)
make_scratch
mkdir -p dist

name=hypersomnia-$version-linux-$arch
scripts/stage.sh /usr/local "$scratch/$name"
sed "s|@DISPLAY@|$display_packages|" packaging/INSTALL.txt >"$scratch/$name/INSTALL.txt"
tar -czf "dist/$name.tar.gz" --sort name --owner 0 --group 0 --numeric-owner -C "$scratch" "$name"
tar -czf "dist/hypersomnia-$version-web.tar.gz" --sort name --owner 0 --group 0 --numeric-owner -C dist web
say "Wrote dist/$name.tar.gz and dist/hypersomnia-$version-web.tar.gz"

scripts/stage.sh /usr "$scratch/usr"
# What Debian asks of a package. A stripped Go program still names its functions and lines in a panic.
strip "$scratch/usr/bin/hypersomnia"
mv "$scratch/usr/share/zsh/site-functions" "$scratch/usr/share/zsh/vendor-completions"
printf 'hypersomnia (%s) unstable; urgency=medium\n\n  * Built from the source tree, whose history lists the changes.\n\n -- %s  %s\n' \
	"$version" "$(sed -n 's/^maintainer: //p' packaging/nfpm.yaml)" "$(date -R -r bin/hypersomnia)" |
	gzip -9n >"$scratch/usr/share/doc/hypersomnia/changelog.gz"
chmod 644 "$scratch/usr/share/doc/hypersomnia/changelog.gz"
cp packaging/postinst packaging/prerm "$scratch"
cd "$scratch"
# dpkg-shlibdeps finds the libraries that are linked, and insists on a control file. It cannot see those loaded at run time.
mkdir debian DEBIAN
: >debian/control
linked=$(dpkg-shlibdeps -O "$scratch/usr/bin/hypersomnia")
DEPENDS="${linked#shlibs:Depends=}, $(echo "$display_packages" | sed 's/ /, /g')" VERSION=$version ARCH=$arch \
	"$nfpm" package --config "$repository/packaging/nfpm.yaml" --packager deb --target "$repository/dist"
