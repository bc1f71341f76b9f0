#!/bin/sh
# Usage: notices.sh [PACKAGE]
# Prints the licences of everything in a program that is not ours, from the packages that it really links.
# The program is cmd/hypersomnia unless one is named, built for the GOOS and CGO_ENABLED in the environment.
. "$(dirname "$0")/common.sh"

section() {
	printf '\n%s\n%s\n%s\n\n' "$rule" "$1" "$rule"
	cat "$2"
}

licences() {
	find "$1" -maxdepth 1 -type f ! -name '*.go' \
		\( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \) | sort
}

# library NAME DEBIAN-PACKAGE FOLDER prints the licence that the system's package of a C library carries.
library() {
	for file in "/usr/share/doc/$2/copyright" "/usr/share/licenses/$3"/*; do
		if [ -f "$file" ]; then
			section "$1" "$file"
			return
		fi
	done
	die "Cannot find the licence of $1 in /usr/share/doc/$2 or /usr/share/licenses/$3."
}

rule=--------------------------------------------------------------------------------
echo "Hypersomnia includes the following third-party software and fonts."
if [ "$(go env CGO_ENABLED)" = 1 ]; then
	library Chipmunk2D libchipmunk-dev chipmunk
	library ENet libenet-dev enet
else
	section "The physics engine" physics/internal/chipmunk/LICENSES.txt
fi

make_scratch
go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' "${1:-./cmd/hypersomnia}" >"$scratch/packages"
# Distributions move Go's own licence out of GOROOT, but the golang.org/x modules carry the same text.
go_licence=$(go env GOROOT)/LICENSE
[ -f "$go_licence" ] || go_licence=$(grep -m 1 '^golang.org/x/' "$scratch/packages" | cut -d '|' -f 2)/LICENSE
section "The Go standard library and runtime, $(go env GOVERSION)" "$go_licence"

# A package can be under a licence of its own, in any folder between it and its module's root.
while IFS='|' read -r module root folder; do
	[ -n "$(licences "$root")" ] || die "Cannot find the licence of $module."
	case $folder in */font/gofont/*) echo "The Go fonts, from $module|$root/font/gofont/ttfs/README" ;; esac
	while [ "${#folder}" -ge "${#root}" ]; do
		licences "$folder" | while read -r file; do echo "$module: ${file#"$root"/}|$file"; done
		folder=${folder%/*}
	done
done <"$scratch/packages" >"$scratch/files"
sort -u "$scratch/files" | while IFS='|' read -r title file; do section "$title" "$file"; done
