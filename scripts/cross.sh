#!/bin/sh
# Usage: cross.sh windows|macos ARCH VERSION [GO-BUILD-FLAG...]
# Builds the game for another system, without cgo, and puts it in a zip in dist/ with its manual and licences.
. "$(dirname "$0")/common.sh"

system=$1 arch=$2 version=$3
shift 3
case $system in
windows) os=windows program=hypersomnia.exe built=bin/hypersomnia.exe ;;
macos) os=darwin program=hypersomnia built=bin/hypersomnia-macos-$arch ;;
*) die "cross.sh: no system is called $system" ;;
esac
for_target() { GOOS=$os GOARCH=$arch CGO_ENABLED=0 "$@"; }

scripts/need.sh zip
scripts/engine.sh
make_scratch
name=hypersomnia-$version-$system-$arch
tree=$scratch/$name
mkdir -p "$tree" bin dist

for_target go build "$@" -o "$tree/$program" ./cmd/hypersomnia
if [ "$system" = windows ]; then
	winres=$(scripts/tool.sh go-winres)
	"$winres" patch --in packaging/windows/resources.json --file-version "$version" --product-version "$version" --no-backup "$tree/$program"
fi
cp -f "$tree/$program" "$built"

cp -R README.md docs "$tree"
cp LICENSE "$tree/LICENSE.txt"
for_target scripts/notices.sh >"$tree/THIRD-PARTY-NOTICES.txt"
chmod -R u=rwX,go=rX "$tree"
(cd "$scratch" && zip -qrX archive.zip "$name")
mv "$scratch/archive.zip" "dist/$name.zip"
say "Wrote $built and dist/$name.zip"
