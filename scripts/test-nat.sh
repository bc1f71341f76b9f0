#!/bin/sh
# Usage: test-nat.sh BINARY [TEST FLAGS...]
# Runs game/internal/tools/nattest in network and mount namespaces of its own, which have no route out and vanish with it.
. "$(dirname "$0")/common.sh"

HYPERSOMNIA_BINARY=$(realpath "$1")
export HYPERSOMNIA_BINARY PATH="$PATH:/usr/sbin:/sbin"
shift
make_scratch
go test -c -tags nat,browser -o "$scratch/nat.test" ./game/internal/tools/nattest

map_root=--map-root-user
[ "$(id -u)" != 0 ] || map_root=
unshare $map_root --net --mount true || die "Network namespaces can't be made here. Run this as root."
# ip keeps its namespaces under /run, so the test gets an empty one.
unshare $map_root --net --mount sh -ec 'mount -t tmpfs none /run; exec "$@"' sh "$scratch/nat.test" -test.timeout 10m "$@"
