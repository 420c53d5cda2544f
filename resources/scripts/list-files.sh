# Prints "TYPE SIZE MODIFIED PERMISSIONS PATH", ended by a NUL, for what is in a folder, or for all under those names in it.
# Usage: list-files MOST FOLDER [NAME...]
# shellcheck shell=bash

most=$1
cd -- "$2" || exit
shift 2
if [ $# = 0 ]; then
    find -L . -mindepth 1 -maxdepth 1 -printf '%y %s %Ts %m %p\0' | head -z -n "$most"
    exit "${PIPESTATUS[0]/141/0}"
fi
for name; do
    if [ -e "./$name" ]; then find -H "./$name" -printf '%y %s %Ts %m %p\0' || exit; fi
done | head -z -n "$most"
exit "${PIPESTATUS[0]/141/0}"
