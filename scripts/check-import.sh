#!/bin/sh
# Checks the lines in docs/tutorial.md that let another module use this one from a git URL.
# The URL leads to a local clone of HEAD, and git may use no protocol but "file".
set -eu
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
commit=$(git rev-parse HEAD)
git init -q --bare "$work/hypersomnia.git"
git -C "$work/hypersomnia.git" fetch -q --update-shallow "$PWD" HEAD:refs/heads/main
git -C "$work/hypersomnia.git" symbolic-ref HEAD refs/heads/main
lines=$(grep '^go mod edit .*hypersomnia\|^go mod tidy' docs/tutorial.md | sed "s|HOST/PATH|git.invalid/hypersomnia|; s|COMMIT|$commit|")

mkdir "$work/mine"
cp examples/hockey/net.go examples/hockey/table.go "$work/mine"
cd "$work/mine"
printf '1\n\nuint:Tick\n' >Ping.msg
cat >main.go <<'END'
package main

func main() {
	if err := rules.SyncTest([][]Input{{{X: 1}, {Y: 1}}, {{}, {}}}, 2); err != nil || PingID != 1 {
		panic(err)
	}
}
END

# A module cache of its own keeps this commit out of the user's, which still serves the dependencies.
GOPROXY="file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY)"
export GOPROXY GOMODCACHE="$work/cache" GOFLAGS='-modcacherw -trimpath' GOPRIVATE=git.invalid GONOSUMDB='*' GOWORK=off
export GIT_CONFIG_COUNT=3 GIT_CONFIG_KEY_1=protocol.allow GIT_CONFIG_VALUE_1=never GIT_CONFIG_KEY_2=protocol.file.allow GIT_CONFIG_VALUE_2=always
export GIT_CONFIG_KEY_0="url.file://$work/.insteadOf" GIT_CONFIG_VALUE_0=https://git.invalid/

go mod init mine
eval "$lines"
go tool msggen --package main --out . Ping.msg
go run .
echo "another module can import $commit and run its msggen"
