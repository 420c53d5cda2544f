# Prints "FOLDER<tab>POPLAR'S OWN FOLDER<tab>FRAMEWORKS" for each Poplar SDK in the usual places and in those given.
# Usage: list-sdks [FOLDER...]
# shellcheck shell=bash

shopt -s nullglob
sdks=()
for place in "$@" ~ /opt /opt/gc /opt/gc/poplar /opt/graphcore /software/graphcore; do
    sdks+=("$place"/poplar_sdk-* "$place"/poplar_sdk/*)
done
[ -z "${POPLAR_SDK_ENABLED:-}" ] || sdks+=("$POPLAR_SDK_ENABLED/..")
[ ! -f ~/.config/cloister/poplar-sdks ] || mapfile -t -O "${#sdks[@]}" sdks <~/.config/cloister/poplar-sdks

for sdk in "${sdks[@]}"; do
    scripts=("$sdk"/poplar-*/enable.sh)
    [ -f "$sdk/enable" ] || [ ${#scripts[@]} -gt 0 ] || continue
    poplar=${scripts[0]%/*} frameworks=
    for framework in poptorch tensorflow; do
        [ ! -f "$sdk/venv-$framework/.finished" ] || frameworks+="$framework "
    done
    printf '%s\t%s\t%s\n' "$sdk" "${poplar##*/}" "$frameworks"
done
