# Prints "AMOUNT PATH" for the larger things under a folder as it finds them, each ended by a NUL, at the lowest priority.
# Usage: measure-folder PATH DEPTH bytes|files
# shellcheck shell=bash

gently=(nice -n 19)
if ionice -c 3 true 2>/dev/null; then gently+=(ionice -c 3); fi
measure=(--block-size=1 --threshold=1M)
if [ "$3" = files ]; then measure=(--inodes --threshold=20); fi
exec "${gently[@]}" du --all --null --one-file-system --dereference-args --max-depth="$2" "${measure[@]}" -- "$1"
