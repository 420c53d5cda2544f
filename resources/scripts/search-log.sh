# Prints "OFFSET LINE" for the first lines of a log that match, with long ones cut down to the text around the match.
# Usage: search-log PATH MOST exact|any-case|pattern TEXT
# shellcheck shell=bash
export LC_ALL=C SOUGHT=$4
case $3 in
exact) options=(-F) ;;
any-case) options=(-F -i) ;;
pattern) options=(-E) ;;
esac

# A progress bar's updates make one long line, which is slow in awk. So it is split, and \001 marks grep's own lines.
grep -a -b -m "$2" "${options[@]}" -e "$4" -- "$1" | tr '\0\1' '  ' | sed $'s/^/\001/' | tr '\r' '\n' |
    awk -v most="$2" -v mode="$3" '
    /^\001/ {
        colon = index($0, ":")
        offset = substr($0, 2, colon - 2) + 0
        $0 = substr($0, colon + 1)
    }
    {
        if (mode == "pattern") at = match($0, ENVIRON["SOUGHT"])
        else if (mode == "exact") at = index($0, ENVIRON["SOUGHT"])
        else at = index(tolower($0), tolower(ENVIRON["SOUGHT"]))
        if (at) {
            printf "%.0f %s\n", offset + at - 1, substr($0, (at > 100 ? at - 100 : 1), 300)
            if (++found == most) exit
        }
        offset += length($0) + 1
    }'
[[ ${PIPESTATUS[*]} =~ ^(0|1|141)(\ (0|141)){3}\ 0$ ]]
