# Prints a small file in base64, so that its encoding survives.
# Usage: read-file PATH MOST_BYTES
# shellcheck shell=bash

if [ ! -f "$1" ]; then
    echo "There is no such file." >&2
    exit 1
fi
if [ "$(wc -c <"$1")" -gt "$2" ]; then
    echo "It is larger than the limit of $2 bytes." >&2
    exit 1
fi
base64 <"$1"
