# Prints each tool's name, a tab, and its path if it has one.
# Usage: find-tools NAME...
# shellcheck shell=bash

for name in "$@"; do
    printf '%s\t%s\n' "$name" "$(command -v -- "$name")"
done
