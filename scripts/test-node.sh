#!/bin/sh
# Runs the tests of pinned hashes as a browser would run them: as WebAssembly, under node, with
# Chipmunk as a module of its own. Arguments replace the default ones of go test.
. "$(dirname "$0")/common.sh"

scripts/engine.sh
have node || scripts/need.sh node

[ $# -gt 0 ] || set -- -run Pinned ./physics ./game/internal/run/determinism
# With -trimpath, it shares what it compiles with web.sh.
# Go's loader has 8 kB for the environment, so the tests get little of it.
root=$(go env GOROOT)
GOOS=js GOARCH=wasm CGO_ENABLED=0 go test -trimpath -vet off -tags node -exec "env -i 'PATH=$(dirname "$(command -v node)")' 'GOROOT=$root' \
	node --stack-size=8192 --require '$PWD/physics/internal/chipmunk/node.js' '$root/lib/wasm/wasm_exec_node.js'" "$@"
