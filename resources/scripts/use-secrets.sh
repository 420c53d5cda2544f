# Hands passwords and tokens to conda, pip, git and curl in their own files, since anyone can read a command's arguments.
# shellcheck shell=bash

secrets_folder=

# Reads lines of "FILE TEXT", which come from app/model/AddressSecrets. The files are private, and last until forget_secrets.
use_secrets() {
    local file text
    while read -r file text; do
        [ -n "$secrets_folder" ] || { secrets_folder=$(mktemp -d) && mkdir -- "$secrets_folder/data"; } || return
        case $file in
        *.token) printf %s "$text" >"$secrets_folder/data/$file" ;;
        *) printf '%s\n' "$text" >>"$secrets_folder/$file" ;;
        esac || return
    done
    [ -n "$secrets_folder" ] || return 0

    if [ -e "$secrets_folder/logins" ]; then
        # The user's own logins still count. Of two for one host, curl takes the first and Python the last.
        {
            cat -- "$secrets_folder/logins"
            cat -- "${NETRC:-$HOME/.netrc}" 2>/dev/null
            echo
            sed '/password ""$/d' "$secrets_folder/logins"
        } >"$secrets_folder/netrc" || return
        export NETRC=$secrets_folder/netrc CLOISTER_GIT_LOGINS=$secrets_folder/git
        export GIT_CONFIG_PARAMETERS="${GIT_CONFIG_PARAMETERS:+$GIT_CONFIG_PARAMETERS }'credential.helper=store --file=\"\$CLOISTER_GIT_LOGINS\"'"
    fi
    if [ -n "$(ls -A -- "$secrets_folder/data")" ]; then
        for file in "${XDG_CONFIG_HOME:-$HOME/.config}"/binstar/*.token; do
            [ ! -f "$file" ] || [ -e "$secrets_folder/data/${file##*/}" ] || ln -s -- "$file" "$secrets_folder/data"
        done
        export BINSTAR_CONFIG_DIR=$secrets_folder
    fi
}

forget_secrets() {
    [ -z "$secrets_folder" ] || rm -rf -- "$secrets_folder"
}
