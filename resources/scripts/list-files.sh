# Prints "TYPE SIZE MODIFIED ./NAME", ended by a NUL, for at most MOST of the things in a folder. A link is described
# as what it leads to, if that can be reached.
# Usage: list-files MOST FOLDER
# shellcheck shell=bash

cd -- "$2" || exit
# An old head has no -z, so NULs and line ends change places for it.
find . -ignore_readdir_race -mindepth 1 -maxdepth 1 \( -type l -printf '%Y -1 %Ts %p\0' -o -printf '%y %s %Ts %p\0' \) |
    tr '\0\n' '\n\0' | head -n "$1" | tr '\0\n' '\n\0'
# The first two are killed by SIGPIPE if head has had enough.
for status in "${PIPESTATUS[@]}"; do
    [ "$status" = 0 ] || [ "$status" = 141 ] || exit "$status"
done
