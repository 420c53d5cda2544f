# Prints a log's size, and then unless it is KNOWN_SIZE, the log. Of one over 1 MB it prints 64 evenly spaced pieces.
# Usage: sample-log PATH KNOWN_SIZE
# shellcheck shell=bash
size=$(wc -c <"$1") || exit
echo "$size"
((size != $2)) || exit 0
piece=16384
if ((size <= 64 * piece)); then exec head -c "$size" -- "$1"; fi
for ((i = 0; i < 64; i++)); do
    tail -c "+$(((size - piece) * i / 63 + 1))" -- "$1" | head -c $piece
    printf '\0'
done
