# Prints a build's log from its start until it ends, and exits as it did.
# Usage: follow-build PREFIX
# shellcheck shell=bash

work=$(dirname -- "$1")/.$(basename -- "$1").cloister-build
if ! cd -- "$work" 2>/dev/null; then
    # Another copy of Cloister saw it end.
    [ -f "$1/conda-meta/history" ] && [ ! -e "$1/.cloister-unfinished" ]
    exit
fi
position=0 beat='' beat_seen=$SECONDS

print_news() {
    local size
    size=$(wc -c <log) || return
    ((size <= position)) || tail -c "+$((position + 1))" log | head -c $((size - position))
    position=$size
}

is_queued() {
    local state
    [ -s job ] || return 1
    # A controller that does not answer is no proof that the job has gone.
    state=$(squeue -h -t all -j "$(<job)" -o %T 2>&1)
    ! grep -qE 'Invalid job|^$|COMPLETED|CANCELLED|FAIL|TIMEOUT|OUT_OF|PREEMPTED' <<<"$state"
}

[ ! -s job ] || [ -s log ] || echo "Waiting for job $(<job) to start…"
while [ -e running ]; do
    print_news
    if [ "$(stat -c %Y running 2>/dev/null)" != "$beat" ]; then
        beat=$(stat -c %Y running 2>/dev/null) beat_seen=$SECONDS
    elif ((SECONDS - beat_seen > 90)); then
        beat_seen=$SECONDS
        is_queued || { echo "The build was cut short: its node may have been restarted." && mv running ended-1; }
    fi
    sleep 1
done
print_news

ended=(ended-*)
status=${ended[0]#ended-}
[[ $status =~ ^[0-9]+$ ]] || status=0
if [ "$status" != 0 ] && [ "$(df -P -k . | awk 'NR == 2 { print $4 }')" -lt 1024 ]; then echo "No space left on device."; fi
if [ "$status" = 0 ] || [ ! -e "$1/.cloister-unfinished" ]; then
    rm -f script submitter runner log job cancel ended-* ~/.cache/cloister/builds/"$(cksum <<<"$1" | tr ' ' -)"
    rmdir -- "$work" 2>/dev/null
fi
exit "$status"
