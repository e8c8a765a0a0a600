#!/bin/sh
# Builds Steady, and has it install itself as the providers and as the steady command.
#
#   [BINDIR=FOLDER] scripts/install.sh [VERSION]
#
# A lock file pins the checksum of a version, so each build gets a version of its own.
set -eu
cd "$(dirname "$0")/.."

version=${1:-$(scripts/version.sh)}
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
binary="$staging/terraform-provider-steady$(go env GOEXE)"
go build -ldflags "-s -w -X main.version=${version#v}" -o "$binary" .
"$binary" -install -bin "${BINDIR:-}"
