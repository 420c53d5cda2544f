# Lists a POD's partitions and IPUs, and who is attached. A tool that is missing has no section.
# Usage: ipu-pod SDK_FOLDER VIPU_HOST      It follows accelerators.sh.
# shellcheck shell=bash

find_graphcore "$1" "$2"
if [ -n "${IPUOF_VIPU_API_HOST:-}" ]; then export VIPU_CLI_API_HOST=${VIPU_CLI_API_HOST:-$IPUOF_VIPU_API_HOST}; fi

# ask PROGRAM ARGUMENT...: prints a section named after the program, and leaves its text in $text.
ask() {
    command -v "$1" >/dev/null || return
    text=$({ "$@"; } 2>&1 </dev/null)
    local status=$?
    printf '@@ %s\n%s\n' "$1" "$text"
    return $status
}

echo '@@ pod'
command -v gc-info >/dev/null || command -v gc-monitor >/dev/null || echo '@@ no-tools'
# With no active partition there is nothing more to see, and gc-monitor would crash.
shopt -s nocasematch
if ask vipu list partitions && [[ $text != *[\ \|_]active* ]]; then exit 0; fi
ask gc-info -l
# An old gc-monitor lacks the option. One that crashed is not tried again.
ask gc-monitor --all-partitions || { [ $? -lt 128 ] && ask gc-monitor; } || ask gc-inventory -2
exit 0
