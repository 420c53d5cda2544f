# Says where Poplar SDKs are kept. Cloister puts this in front of the scripts that look for one.
# shellcheck shell=bash

# list_sdk_folders [PLACE...]: prints each SDK in those places, in the usual ones and in the user's list.
list_sdk_folders() {
    local place sdk script sdks=()
    for place in "$@" ~/poplar ~ /opt /opt/gc /opt/gc/poplar /opt/graphcore /software/graphcore; do
        sdks+=("$place"/poplar_sdk-* "$place"/poplar_sdk/*)
    done
    if [ -f ~/.config/cloister/poplar-sdks ]; then
        # People edit this list by hand.
        while read -r sdk || [ -n "$sdk" ]; do
            sdk=${sdk#$'\xef\xbb\xbf'} sdk=${sdk%$'\r'} sdk=${sdk%/}
            case $sdk in /*) sdks+=("$sdk") ;; \~/*) sdks+=("$HOME${sdk#?}") ;; esac
        done <~/.config/cloister/poplar-sdks
    fi
    for sdk in "${sdks[@]}"; do
        for script in "$sdk/enable" "$sdk"/poplar-*/enable.sh; do
            if [ -f "$script" ]; then
                printf '%s\n' "$sdk"
                break
            fi
        done
    done
}
