#!/bin/sh
# Prints the version of this source tree: its tag, or else 0.0.TIME, which grows with every
# commit or edit. Terraform never picks a prerelease by itself, so "-dev" would not do.
set -eu
cd "$(dirname "$0")/.."

stamp=$(date -u +%Y%m%d%H%M%S)
if [ -e .git ] && [ -z "$(git status --porcelain)" ]; then
	if tag=$(git describe --tags --exact-match --match 'v[0-9]*' 2>/dev/null); then
		echo "${tag#v}"
		exit
	fi
	stamp=$(TZ=UTC git log -1 --format=%cd --date=format-local:%Y%m%d%H%M%S)
fi
echo "0.0.$stamp"
