#!/bin/sh
# Fails if "go generate" would change anything. It works on a copy, so the tree is left as it is.
. "$(dirname "$0")/common.sh"

make_scratch
mkdir "$scratch/committed"
tar -c --exclude ./.git --exclude ./bin --exclude ./dist . | tar -x -C "$scratch/committed"
cp -R "$scratch/committed" "$scratch/generated"
(cd "$scratch/generated" && go generate ./...)
(cd "$scratch" && diff -ru committed generated) || die 'Generated code is stale. Run "make generate" and commit the result.'
