# Says where an environment's builds are kept. Cloister puts this in front of the scripts that deal with them.
# shellcheck shell=bash
#
# Each build has a private folder in $work, and goes by that folder's name. The link $work/running points to the one that
# is under way. When it ends, the link moves into the folder as "ended-STATUS", which works even on a full disk.
# The first release kept a build's files in $work itself, so that build is called ".".

kept_logs=~/.cache/cloister/build-logs

# locate_builds PREFIX: the other functions then work on that environment.
locate_builds() {
    shopt -s nullglob
    prefix=$1
    work=$(dirname -- "$prefix")/.$(basename -- "$prefix").cloister-build
    key=$(printf '%s\n' "$prefix" | cksum | tr ' ' -)
}

running_build() {
    [ -e "$work/running" ] && { readlink -- "$work/running" || { [ -f "$work/running" ] && echo .; }; }
}

# The newest comes last.
ended_builds() {
    local mark
    for mark in "$work"/ended-* "$work"/build-*/ended-*; do
        mark=${mark#"$work"/}
        dirname -- "$mark"
    done
}

# Prints nothing for a build that is not known to have ended.
exit_status_of() {
    local marks=("$work/$1"/ended-* "$kept_logs/$key.$1".ended-*)
    [ ${#marks[@]} = 0 ] || echo "${marks[0]##*-}"
}

is_queued() {
    local state
    [ -s "$work/$1/job" ] || return 1
    # A controller that does not answer is no proof that the job has gone.
    state=$(squeue -h -t all -j "$(<"$work/$1/job")" -o %T 2>&1)
    ! printf '%s\n' "$state" | grep -qE 'Invalid job|^$|COMPLETED|CANCELLED|FAIL|TIMEOUT|OUT_OF|PREEMPTED|DEADLINE'
}

# end_build BUILD STATUS: for one that cannot say so itself.
end_build() {
    rm -f -- "$work/$1/secrets"
    [ "$(running_build)" != "$1" ] || mv -T -- "$work/running" "$work/$1/ended-$2"
}

end_lost_build() {
    echo "The build was cut short: its node may have been restarted." >>"$work/$1/log"
    end_build "$1" 1
}

# A job that was cancelled in the queue never ran, so it could not delete them itself.
drop_unused_secrets() {
    local build
    build=$(running_build) || return 0
    if [[ -e $work/$build/secrets && -s $work/$build/job ]] && ! is_queued "$build"; then rm -f -- "$work/$build/secrets"; fi
}

# Like running_build, but it ends one that has shown no sign of life for minutes.
live_build() {
    local build
    drop_unused_secrets
    build=$(running_build) || return
    if [ -n "$(find -L "$work/running" -maxdepth 0 -mmin +5)" ] && ! is_queued "$build"; then
        end_lost_build "$build"
        return 1
    fi
    echo "$build"
}

drop_old_logs() {
    find "$kept_logs" -type f -mtime +6 -delete 2>/dev/null
}

# Other copies of Cloister may be following it, or come back to it, so its log and status are kept for a week.
keep_outcome() {
    local copy status
    status=$(exit_status_of "$1")
    mkdir -p -- "$kept_logs" && copy=$(mktemp "$kept_logs/partial.XXXXXX") || return
    drop_old_logs
    cat -- "$work/$1/log" >"$copy" && mv -T -- "$copy" "$kept_logs/$key.$1.ended-$status" && return
    rm -f -- "$copy"
    return 1
} 2>/dev/null

remove_build() {
    rm -f -- "$work/$1"/{script,submitter,runner,secrets,log,job,cancel} "$work/$1"/ended-*
    rmdir -- "$work/$1" 2>/dev/null || true
}

# A build that left the environment unfinished stays, so that it can be resumed.
tidy_up_after() {
    if [ "$(exit_status_of "$1")" != 0 ] && [ -e "$prefix/.cloister-unfinished" ]; then return; fi
    keep_outcome "$1" || return 0
    remove_build "$1"
    if rmdir -- "$work" 2>/dev/null; then rm -f ~/.cache/cloister/builds/"$key"; fi
}
