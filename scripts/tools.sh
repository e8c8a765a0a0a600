#!/bin/sh
# Makes the named tools available: from PATH when the copy there is new enough,
# otherwise installed under .tools/, whose bin folder the Makefile puts first on PATH.
#
#   scripts/tools.sh [--any] TOOL...
#
# Tools: terraform tofu moto golangci-lint goreleaser providers older-aws.
# --any settles for any working version that is already there.
set -eu

tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
log="$tools/install.log"
PATH="$tools/bin:$PATH"
export CHECKPOINT_DISABLE=1

# Parity is measured against exactly these.
providers="aws=6.46.0 google=7.33.0"
# The steady command is also tested with this one.
older_aws=5.100.0

# describe sets what is known of a tool: its command, the version to install, the version
# that is good enough, the oldest that works at all, and its conda-forge packages.
describe() {
	case $1 in
	terraform) command=terraform pinned=1.15.5 wanted=1.15 oldest=1.6 packages=terraform ;;
	tofu) command=tofu pinned=1.11.5 wanted=1.11 oldest=1.6 packages=opentofu ;;
	moto) command=moto_server pinned=5.1.22 wanted=5.1.22 oldest=5.1.22 packages="flask flask-cors moto" ;;
	golangci-lint) command=golangci-lint pinned=2.12.2 wanted=2.12 oldest=2.12 packages=golangci-lint ;;
	goreleaser) command=goreleaser pinned=2.11.2 wanted=2.11 oldest=2.11 packages=goreleaser ;;
	*) die "unknown tool '$1': choose from terraform, tofu, moto, golangci-lint, goreleaser, providers and older-aws" ;;
	esac
}

say() { printf '%s\n' "$*" >&2; }
die() {
	say "tools: $*"
	exit 1
}
has() { command -v "$1" >/dev/null 2>&1; }

# report prints something that holds the version of the copy on PATH.
report() {
	path=$(command -v "$command") || return 0
	if [ "$path" = "$tools/bin/$command" ]; then
		# Environments hold absolute paths, so a checkout that has moved needs new ones.
		[ "$(sed -n 2p "$prefix/installed")" != "$prefix" ] || sed -n 1p "$prefix/installed"
	elif [ -d "${path%/*}/../conda-meta" ]; then
		# Some of conda-forge's builds do not know their own version.
		(cd "${path%/*}/../conda-meta" && echo "${packages##* }"-[0-9]*.json)
	elif [ "$tool" = moto ]; then
		# It has no version flag, so ask the interpreter that it runs on.
		python=$(sed -n '1s/^#!\(.*python[0-9.]*\)$/\1/p' "$path")
		${python:-python3} -c 'from importlib.metadata import version; version("flask-cors"); print(version("moto"))'
	else
		"$command" --version
	fi
}

# at_least VERSION
at_least() {
	hash -r
	found=$(report 2>/dev/null | grep -Eo '[0-9]+\.[0-9]+\.[0-9]+' | head -n 1)
	[ -n "$found" ] && [ "$(printf '%s\n' "$1" "$found" | sort -t. -k1,1n -k2,2n -k3,3n | head -n 1)" = "$1" ]
}

# conda_create PREFIX PACKAGE...
conda_create() {
	into=$1
	shift
	for conda in micromamba mamba conda; do
		has $conda || continue
		rm -rf "$into"
		$conda create --yes --quiet --prefix "$into" --override-channels --channel conda-forge "$@" && return 0
	done
	return 1
}

from_conda() {
	# shellcheck disable=SC2086 # a list of packages, of which the last is pinned
	conda_create "$prefix" $packages="$pinned"
}

from_maker() {
	rm -rf "$prefix" && mkdir -p "$prefix/bin" || return 1
	case $tool in
	terraform) go run github.com/hashicorp/hc-install/cmd/hc-install@v0.10.0 install -version "$pinned" -path "$prefix/bin" terraform ;;
	# OpenTofu's module replaces dependencies, which "go install NAME@VERSION" refuses.
	tofu) go mod download "github.com/opentofu/opentofu@v$pinned" &&
		GOBIN="$prefix/bin" go install -C "$(go env GOMODCACHE)/github.com/opentofu/opentofu@v$pinned" ./cmd/tofu ;;
	moto) python3 -m venv "$prefix" && "$prefix/bin/python" -m pip install --quiet "moto[server]==$pinned" ;;
	golangci-lint) GOBIN="$prefix/bin" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$pinned" ;;
	goreleaser) GOBIN="$prefix/bin" go install "github.com/goreleaser/goreleaser/v2@v$pinned" ;;
	esac
}

expose() {
	printf '%s\n' "$pinned" "$prefix" >"$prefix/installed"
	if [ "$tool" = moto ]; then
		# A "#!" line cannot hold a path with spaces.
		printf '#!/bin/sh\nexec "%s" -m moto.server "$@"\n' "$prefix/bin/python" >"$tools/bin/$command"
		chmod +x "$tools/bin/$command"
	else
		ln -s "../$tool/bin/$command" "$tools/bin/$command"
	fi
}

ensure() {
	tool=$1 prefix="$tools/$1"
	describe "$tool"
	if [ -n "$any" ]; then
		at_least "$oldest" && return 0
	elif at_least "$wanted"; then
		# moto stands in for AWS, and its answers change from release to release.
		[ "$tool" = moto ] && [ "$found" != "$pinned" ] || return 0
	fi

	say "Installing $tool $pinned into .tools/"
	mkdir -p "$tools/bin"
	rm -f "$tools/bin/$command"
	if { from_conda || from_maker; } >>"$log" 2>&1; then
		expose
		return
	fi
	at_least "$oldest" ||
		die "could not install $tool (see $log). Put $command $wanted or newer on PATH, or install micromamba and run this again."
	say "Could not install it (see $log); using $command $found from PATH."
}

# has_provider NAME VERSION looks where conda puts providers: in plugins/, beside a folder on PATH.
has_provider() (
	IFS=:
	for bin in $PATH; do
		[ -d "${bin%/*}/plugins/registry.terraform.io/hashicorp/$1/$2" ] && return 0
	done
	return 1
)

provider_from_registry() {
	rm -rf "$prefix" && mkdir -p "$prefix" || return 1
	printf 'terraform {\n required_providers {\n %s = { source = "registry.terraform.io/hashicorp/%s", version = "%s" }\n }\n}\n' \
		"$1" "$1" "$2" >"$prefix/main.tf"
	TF_PLUGIN_CACHE_DIR='' "${STEADY_CLI:-terraform}" -chdir="$prefix" init -input=false && mv "$prefix/.terraform/providers" "$prefix/plugins"
}

# install_provider NAME VERSION ROOT puts it in ROOT/plugins.
install_provider() {
	name=$1 version=$2 prefix="$tools/provider-$1" folder=plugins/registry.terraform.io/hashicorp
	say "Installing hashicorp/$name $version into .tools/"
	mkdir -p "$3/bin" "$3/$folder"
	{ conda_create "$prefix" "terraform-provider-$name=$version" || provider_from_registry "$name" "$version"; } >>"$log" 2>&1 ||
		die "could not install hashicorp/$name $version (see $log). Unpack it into $3/$folder/$name/$version/OS_ARCH/, or install micromamba and run this again."
	rm -rf "${3:?}/$folder/$name"
	mv "$prefix/$folder/$name" "$3/$folder/"
	rm -rf "$prefix"
}

ensure_providers() {
	for provider in $providers; do
		has_provider "${provider%=*}" "${provider#*=}" || install_provider "${provider%=*}" "${provider#*=}" "$tools"
	done
}

any=
for argument; do
	case $argument in
	--any) any=1 ;;
	providers) ensure_providers ;;
	older-aws) (PATH="$tools/older/bin" && has_provider aws $older_aws) || install_provider aws $older_aws "$tools/older" ;;
	*) ensure "$argument" ;;
	esac
done
