#!/bin/sh
# Builds the release files into dist/ without publishing them.
#
#   [VERSION=1.2.3] scripts/dist.sh [host | OS_ARCH...]
set -eu
cd "$(dirname "$0")/.."

[ "$*" != host ] || set -- "$(go env GOHOSTOS)_$(go env GOHOSTARCH)"
VERSION=${VERSION:-$(scripts/version.sh)}
export VERSION="${VERSION#v}"

# goreleaser cannot narrow a release to some targets, so it gets a narrowed copy of its configuration.
config=.goreleaser.yaml
if [ $# -gt 0 ]; then
	config=$(mktemp)
	trap 'rm -f "$config"' EXIT
	sed "s/^\( *targets:\).*/\1 [$(echo "$@" | tr ' ' ,)]/" .goreleaser.yaml >"$config"
fi

goreleaser release --snapshot --clean --config "$config"
# goreleaser lists the manifest in the checksums, but copies it only when it publishes.
cp terraform-registry-manifest.json "dist/terraform-provider-steady_${VERSION}_manifest.json"
