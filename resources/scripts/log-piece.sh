# Prints a piece of a log. A negative offset counts from the end. The status is 3 if there is no such file yet.
# Usage: log-piece PATH OFFSET LENGTH
# shellcheck shell=bash
[ -f "$1" ] || exit 3
if (($2 < 0)); then exec tail -c "${2#-}" -- "$1"; fi
tail -c "+$(($2 + 1))" -- "$1" | head -c "$3"
[[ ${PIPESTATUS[*]} =~ ^(0|141)\ 0$ ]]
