#!/bin/sh
# Builds the provider into the folder that terraform and tofu both search with no CLI configuration.
#
#   scripts/install.sh [VERSION]
#
# A lock file pins the checksum of a version, so an installed version is never overwritten:
# each build gets a version of its own, and existing configurations keep the one they locked.
set -eu
cd "$(dirname "$0")/.."

version=${1:-$(scripts/version.sh)}
version=${version#v}
if ! printf '%s\n' "$version" | grep -Eq '^[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$'; then
	echo "install: '$version' is not a version such as 1.2.3" >&2
	exit 1
fi

os=$(go env GOOS)
home="$HOME/.terraform.d"
[ "$os" != windows ] || home="$APPDATA/terraform.d"
versions="$home/plugins/terraform.local/steady/steady"
folder="$versions/$version/${os}_$(go env GOARCH)"
name="terraform-provider-steady_v$version$(go env GOEXE)"

if [ -e "$folder/$name" ]; then
	echo "terraform.local/steady/steady $version is already installed in $folder, and stays as it is."
	exit 0
fi

# Staged outside the plugins folder, so that a failed build leaves no empty version for init to pick.
mkdir -p "$home"
staging=$(mktemp -d "$home/steady.XXXXXX")
trap 'rm -rf "$staging"' EXIT
go build -ldflags "-s -w -X main.version=$version" -o "$staging/$name" .
mkdir -p "$folder"
mv "$staging/$name" "$folder/"

echo "Installed terraform.local/steady/steady $version in $folder"
if [ "$(find "$versions" -mindepth 1 -maxdepth 1 | wc -l)" -gt 1 ]; then
	echo "Earlier builds stay installed. A configuration keeps the one in its lock file until you run 'terraform init -upgrade' (or 'tofu init -upgrade'), which takes the highest version."
fi
