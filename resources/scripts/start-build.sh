# Starts the script on standard input so that it outlives this login: here, or as a job if a submitter is given.
# With no script, it starts the last one again in the same way.
# Usage: start-build PREFIX RUNNER_SCRIPT [SBATCH OPTION...]
# shellcheck shell=bash
#
# The build's folder holds its script and log, and an empty file called "running" that is renamed "ended-STATUS".
# Renaming needs no space, so even a full disk is reported.

set -e
prefix=$1 runner=$2
shift 2
work=$(dirname -- "$prefix")/.$(basename -- "$prefix").cloister-build
if [ -n "${CLOISTER_WHY_NOT_DETACHED:-}" ] && [ $# = 0 ] && [ ! -s "$work/submitter" ] && [ ! -e "$work/running" ]; then
    echo "$CLOISTER_WHY_NOT_DETACHED" >&2
    exit 1
fi
mkdir -p -- "$work"
cd -- "$work"
# One that is under way is followed instead.
(set -o noclobber && : >running) 2>/dev/null || { [ -e running ] && exit 0; }
trap 'rm -f running' EXIT
rm -f ended-* cancel job
script=$(cat)
if [ -n "$script" ]; then
    printf '%s\n' "$script" >script
    for word; do printf '%s\n' "$word"; done >submitter
elif [ -s script ]; then
    mapfile -t words <submitter
    set -- "${words[@]}"
else
    echo "Its script is not here. Run that again, or delete the environment." >&2
    exit 1
fi
printf '#!/bin/bash\n%s' "$runner" >runner
: >log

if [ $# = 0 ]; then
    setsid --fork nice bash runner </dev/null &>/dev/null
else
    reply=$("$@" --parsable --chdir="$work" --output=/dev/null runner)
    grep -o '[0-9]\+' <<<"${reply%%;*}" | tail -n 1 >job
fi
trap - EXIT

# So that it is found again wherever it is. A full home folder is no reason to fail.
{ mkdir -p ~/.cache/cloister/builds && printf '%s\n' "$prefix" >~/.cache/cloister/builds/"$(cksum <<<"$prefix" | tr ' ' -)"; } 2>/dev/null || true
