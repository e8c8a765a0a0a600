#!/bin/sh
# Builds the latest release from git history into .tools/, once, and prints its folder.
# That holds the release's files, and its provider under bin/.
set -eu
cd "$(dirname "$0")/.."

revision=50bd602
folder="$PWD/.tools/released-$revision"

if [ ! -d "$folder" ]; then
	git cat-file -e "$revision^{commit}" 2>/dev/null || {
		echo "released: this checkout lacks commit $revision; in a shallow clone, run git fetch --unshallow" >&2
		exit 1
	}
	# The folder appears only when it is complete.
	building="$folder.$$"
	trap 'rm -rf "$building"' EXIT
	mkdir -p "$building"
	git archive "$revision" | tar -x -C "$building"
	# With no compile flag, the cloud SDKs come from the build cache.
	go build -C "$building" -buildvcs=false -ldflags "-s -w" -o "bin/terraform-provider-steady$(go env GOEXE)" .
	mv "$building" "$folder"
fi
echo "$folder"
