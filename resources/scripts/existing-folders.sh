# Prints those of its arguments that are folders.
# shellcheck shell=bash

for folder; do
    if [ -d "$folder" ]; then printf '%s\n' "$folder"; fi
done
