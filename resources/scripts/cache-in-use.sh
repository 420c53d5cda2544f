# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

refuse() {
    echo "$*" >&2
    exit 1
}

# Prints the ID of a process on this host that works in the folder or has a file open there.
process_using() {
    find /proc/[0-9]*/{cwd,fd} -maxdepth 1 -type l -printf '%p %l/\n' 2>/dev/null |
        folder=$(realpath -- "$1")/ awk -F / 'index($0, " " ENVIRON["folder"]) { print $3; exit }'
}

may_have_running_jobs() {
    local answer
    command -v squeue >/dev/null || return
    if answer=$(timeout 30 squeue -h -a -u "$(id -un)" -t RUNNING,COMPLETING -o 'job %i' 2>&1); then
        [[ $answer == *'job '[0-9]* ]]
    else
        # A controller that does not answer is no proof that there are none. A Slurm that was never set up is.
        [[ $answer != *'configuration source'* ]]
    fi
}

# The files that a job has open on another node cannot be seen from here, but their recent changes can.
refuse_if_in_use() {
    local process
    process=$(process_using "$cache")
    [ -z "$process" ] ||
        refuse "Process $process ($(ps -o comm= -p "$process")) is using $cache, so it was left as it is. Try again when that has finished."
    if [ -n "$(find "$cache/" -cmin -2 -print -quit)" ] && may_have_running_jobs; then
        refuse "$cache changed in the last two minutes, and one of your jobs may be using it, so it was left as it is. Try again later."
    fi
}
