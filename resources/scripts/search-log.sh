# Prints "OFFSET LINE" for the first lines of a log that match, with long ones cut down to what stands round the match.
# Usage: search-log PATH MOST exact|any-case|pattern TEXT
# shellcheck shell=bash
export LC_ALL=C SOUGHT=$4
case $3 in
exact) options=(-F) ;;
any-case) options=(-F -i) ;;
pattern) options=(-E) ;;
esac

# A progress bar's updates make one long line, parted by carriage returns.
grep -a -b -m "$2" "${options[@]}" -e "$4" -- "$1" | tr '\0' ' ' | awk -v most="$2" -v mode="$3" '{
    colon = index($0, ":")
    offset = substr($0, 1, colon - 1) + 0
    count = split(substr($0, colon + 1), parts, "\r")
    for (i = 1; i <= count; i++) {
        if (mode == "pattern") at = match(parts[i], ENVIRON["SOUGHT"])
        else if (mode == "exact") at = index(parts[i], ENVIRON["SOUGHT"])
        else at = index(tolower(parts[i]), tolower(ENVIRON["SOUGHT"]))
        if (at) {
            printf "%.0f %s\n", offset + at - 1, substr(parts[i], (at > 100 ? at - 100 : 1), 300)
            if (++found == most) exit
        }
        offset += length(parts[i]) + 1
    }
}'
[[ ${PIPESTATUS[*]} =~ ^(0|1|141)\ (0|141)\ 0$ ]]
