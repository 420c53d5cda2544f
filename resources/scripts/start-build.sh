# Starts a build so that it outlives this login, and prints its name. It runs here, or as a job if a submitter is given.
# Usage: start-build PREFIX RUNNER_SCRIPT [SBATCH OPTION...]      It follows build-folder.sh.
# shellcheck shell=bash disable=SC2154  # build-folder.sh sets the folders
#
# Standard input has the lines for use-secrets.sh, an empty line, and the script.
# With no script, it starts the last one again in the same way.

refuse() {
    echo "$*" >&2
    exit 1
}

# The same build is followed and not started twice. Any other would be reported as if it were this one.
join_running_build() {
    local other
    other=$(live_build) || return 0
    $resumes || [ "$script" = "$(cat -- "$work/$other/script" 2>/dev/null)" ] ||
        refuse "A different build of $prefix is under way. Try again when it has ended."
    echo "$other"
    exit 0
}

give_up() {
    end_build "$build" 1
    if [ -n "$(exit_status_of "$build")" ]; then tidy_up_after "$build"; else remove_build "$build"; fi
    rmdir -- "$work" 2>/dev/null || true
}

locate_builds "$1"
runner=$2 secrets='' resumes=false
shift 2
while IFS= read -r line && [ -n "$line" ]; do secrets+=$line$'\n'; done
script=$(cat) || exit
[ -n "$script" ] || resumes=true
join_running_build

last=$(ended_builds | tail -n 1)
if $resumes && [ -n "$last" ] && [ -s "$work/$last/script" ]; then
    script=$(<"$work/$last/script") && mapfile -t words <"$work/$last/submitter" || exit
    set -- "${words[@]}"
fi
[ $# != 0 ] || [ -z "${CLOISTER_WHY_NOT_DETACHED:-}" ] || refuse "$CLOISTER_WHY_NOT_DETACHED"
[ -n "$script" ] || refuse "Its script is not here. Run that again, or delete the environment."

set -e
mkdir -p -- "$work"
folder=$(mktemp -d "$work/build-$(date +%s)-XXXXXX")
build=${folder##*/}
trap 'set +e; give_up' EXIT
trap 'exit 143' HUP INT TERM
cd -- "$folder"
printf '%s\n' "$script" >script
for word; do printf '%s\n' "$word"; done >submitter
# Slurm starts a job in /tmp if the node cannot see this folder, and a script there would be someone else's.
printf '#!/bin/bash\ncd -- %q || exit\n%s' "$folder" "$runner" >runner
: >log
[ -z "$secrets" ] || printf %s "$secrets" >secrets

[ -e "$work/running" ] || [ ! -L "$work/running" ] || rm -f -- "$work/running"
if ! problem=$(ln -sT -- "$build" "$work/running" 2>&1); then
    join_running_build
    refuse "$problem"
fi
for earlier in $(ended_builds); do
    keep_outcome "$earlier" || true
    remove_build "$earlier"
done

if [ $# = 0 ]; then
    setsid bash -c 'nice bash runner &' </dev/null &>/dev/null
else
    reply=$("$@" --parsable --chdir="$folder" --output=/dev/null runner)
    printf '%s\n' "${reply%%;*}" | grep -o '[0-9]\+' | tail -n 1 >job
    [ -s job ] || refuse "$1 did not give a job's ID. It said: $reply"
fi
trap - EXIT
echo "$build"

# So that it is found again wherever it is. A full home folder is no reason to fail.
{ mkdir -p ~/.cache/cloister/builds && printf '%s\n' "$prefix" >~/.cache/cloister/builds/"$key"; } 2>/dev/null || true
