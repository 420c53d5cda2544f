# Looks at where a Poplar SDK would go, and prints "@@ NAME" for each thing that holds. "prepare" makes the folder.
# Usage: probe-poplar check|prepare UPLOADS SDK TARBALL_NAME FRAMEWORK PYTHON PYTHON_VERSION
# shellcheck shell=bash

mode=$1 uploads=$2 sdk=$3 tarball=$4 framework=$5 python=$6 version=$7
[ "$mode" != prepare ] || mkdir -p -- "$uploads" || exit

# shellcheck source=/dev/null
printf '@@ system\n%s\n' "$(source /etc/os-release 2>/dev/null && echo "$ID${VERSION_ID:+_$VERSION_ID}")"

place=${uploads%/*}
until [ -e "${place:=/}" ]; do place=${place%/*}; done
printf '@@ place\n%s\n' "$place"
[ ! -d "$place" ] || [ ! -w "$place" ] || echo "@@ writable"
[ ! -e "$sdk" ] || echo "@@ unpacked"

echo "@@ uploaded"
stat -c %s -- "$uploads/$tarball" "$uploads/$tarball".*.part 2>/dev/null | sort -n | tail -1

[ -n "$framework" ] || exit 0
[ ! -f "$sdk/venv-$framework/.finished" ] || echo "@@ environment"
case $("$python" --version 2>&1) in "Python ${version:-3}."*) echo "@@ python" ;; esac
if "$python" -c 'import ensurepip' 2>/dev/null || command -v virtualenv >/dev/null; then echo "@@ venv"; fi
