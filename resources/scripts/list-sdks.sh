# Prints "FOLDER<tab>POPLAR'S OWN FOLDER<tab>FRAMEWORKS" for each Poplar SDK in the usual places and in those given.
# Usage: list-sdks [FOLDER...]      It follows sdk-folders.sh.
# shellcheck shell=bash

shopt -s nullglob
{
    list_sdk_folders "$@"
    if [ -f "${POPLAR_SDK_ENABLED:-/nowhere}/enable.sh" ]; then echo "$POPLAR_SDK_ENABLED/.."; fi
} | while IFS= read -r sdk; do
    scripts=("$sdk"/poplar-*/enable.sh)
    poplar=${scripts[0]%/*} frameworks=
    for framework in poptorch tensorflow; do
        [ ! -f "$sdk/venv-$framework/.finished" ] || frameworks+="$framework "
    done
    printf '%s\t%s\t%s\n' "$sdk" "${poplar##*/}" "$frameworks"
done
