# Says why an environment could not be made at a path, and changes nothing.
# Usage: check-place PREFIX
# shellcheck shell=bash

if [ -e "$1" ]; then
    echo "$1 exists already." >&2
    exit 1
fi
folder=$1
until [ -e "$folder" ]; do folder=$(dirname -- "$folder"); done
if [ ! -d "$folder" ] || [ ! -w "$folder" ]; then
    echo "You may not make a folder in $folder." >&2
    exit 1
fi
