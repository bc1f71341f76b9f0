#!/bin/sh
# Usage: web.sh VERSION
# Builds the browser game as a static site in dist/web, and copies it to where the build tag "web" embeds it.
. "$(dirname "$0")/common.sh"

# A first visit downloads at most this much, the licences aside.
max_bytes=8000000
embedded=game/internal/run/hosting/site/files
engine=physics/internal/chipmunk

scripts/engine.sh
scripts/need.sh web
export GOOS=js GOARCH=wasm CGO_ENABLED=0
# Inlining in these packages would add half a megabyte, and no tick depends on their speed.
cold=$(printf -- '-gcflags=%s=-l ' go/... text/... encoding/json/... encoding/gob encoding/xml regexp/... net/... math/big log/... golang.org/x/text/... \
	github.com/pelletier/... github.com/go-text/... github.com/srwiley/... hypersomnia/game/internal/screens/...)
go build -trimpath -buildvcs=false $cold -ldflags "-s -w -X 'main.version=${1:-}'" -o bin/web/game.wasm ./game/web

make_scratch
site=$scratch/web
mkdir "$site"

# hashed FILE NAME EXTENSION prints a name that holds the file's hash, so that browsers may cache it for ever.
hashed() { echo "$2.$(sha256sum <"$1" | cut -c 1-16).$3"; }

# add FILE NAME EXTENSION puts a file in the site, and prints its name there.
add() {
	name=$(hashed "$@")
	cp "$1" "$site/$name"
	echo "$name"
}

# add_module FILE NAME gzips it too, 4% smaller than gzip itself does. The page inflates it, so
# its ending must not invite a server to claim an encoding.
add_module() {
	name=$(hashed "$1" "$2" bin)
	cp "$embedded/$name" "$site" 2>/dev/null || libdeflate-gzip -10 -c <"$1" >"$site/$name"
	echo "$name"
}

game=$(add_module bin/web/game.wasm game)
solver=$(add_module $engine/solver.wasm solver)
cat "$(go env GOROOT)/lib/wasm/wasm_exec.js" $engine/link.js game/web/page/loader.js >"$scratch/script"
script=$(add "$scratch/script" loader js)
style=$(add game/web/page/style.css style css)
icon=$(add game/internal/present/art/icon.png icon png)
sed -e "s/@GAME@/$game/; s/@SOLVER@/$solver/; s/@BYTES@/$(cat "$site/$game" "$site/$solver" | wc -c)/" \
	-e "s/@SCRIPT@/$script/; s/@STYLE@/$style/; s/@ICON@/$icon/" game/web/page/index.html >"$site/index.html"

bytes=$(cat "$site"/* | wc -c)
[ "$bytes" -le $max_bytes ] || die "The browser game is $bytes bytes to download, which is over its limit of $max_bytes."
scripts/notices.sh ./game/web >"$site/licences.txt"

chmod -R u=rwX,go=rX "$site"
mkdir -p dist
for folder in dist/web $embedded; do
	rm -rf "$folder"
	cp -R "$site" "$folder"
done
say "The browser game is in dist/web: $bytes bytes to download."
