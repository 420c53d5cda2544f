# Looks at the places that a job needs, and prints "@@ NAME" for each that will not do. "prepare" makes the folders.
# Usage: check-job check|prepare FOLDER LOG_FOLDER ENVIRONMENT IMAGE PROGRAM      Any may be empty.
# shellcheck shell=bash

mode=$1 folder=$2 log_folder=$3 environment=$4 image=$5 program=$6
printf '@@ clock\n%s\n' "$(date +%s)"

can_write_in() {
    local nearest=$1
    until [ -e "$nearest" ]; do nearest=$(dirname -- "$nearest"); done
    [ -d "$nearest" ] && [ -w "$nearest" ]
}

refuse() {
    echo "@@ $1"
    exit 0
}

[ -z "$folder" ] || [ -d "$folder" ] || can_write_in "$folder" || refuse folder
[ -z "$log_folder" ] || can_write_in "$log_folder" || refuse log
[ -z "$environment" ] || [ -d "$environment/bin" ] || refuse env
[ -z "$image" ] || [ -e "$image" ] || refuse image
[ -z "$program" ] || [ -e "${environment:-/nowhere}/bin/$program" ] || { [ -z "$environment" ] && command -v "$program" >/dev/null; } || refuse program

# Slurm makes neither, and without them a job fails with no log to say so.
if [ "$mode" = prepare ]; then
    [ -z "$folder" ] || mkdir -p -- "$folder" || refuse folder
    [ -z "$log_folder" ] || mkdir -p -- "$log_folder" || refuse log
fi
