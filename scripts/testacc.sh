#!/bin/sh
# Runs go test, with these arguments, on the acceptance packages that hold a test which -run selects.
# go test would link all of them to find that out, at seconds apiece. $FOLDERS, if set, holds the only ones to look in.
set -eu
cd "$(dirname "$0")/.."

pattern=. previous=
for argument; do
	case $previous=$argument in
	-run=*) pattern=$argument ;;
	*=-run=*) pattern=${argument#-run=} ;;
	esac
	previous=$argument
done
# awk lacks Go's classes and flags.
case $pattern in *\\* | *'(?'*) pattern=. ;; esac

folders=${FOLDERS:-$(find acceptance -type d)}
packages=$(for folder in $folders; do grep -sHEo '^func Test[[:alnum:]_]+' "$folder"/*_test.go || true; done |
	PATTERN=${pattern%%/*} awk -F ':func ' '$2 ~ ENVIRON["PATTERN"] { sub("/[^/]*$", "", $1); print "./" $1 }' | LC_ALL=C sort -u)
[ -n "$packages" ] || {
	echo "no acceptance test matches $pattern" >&2
	exit 1
}
# shellcheck disable=SC2086 # a list of packages
exec go test -vet=off $packages "$@"
