# Cloister's dispatcher: runs commands side by side in one login shell's environment.
# shellcheck shell=bash
#
# Requests come on standard input. Each ends in a NUL byte and is a call of start, send, stop, beat or kill.
# Replies are lines of "TAG SLOT KIND:DATA", where KIND is o, g or e (output, output through gzip, or error, in base64),
# x (exit status) or z (the command and all that held its output are gone). A line fits PIPE_BUF, so concurrent replies
# never mix.
#
# A slot is also the descriptor of the command's lifeline, a pipe whose closing kills the command's process group.
# However this shell ends, its commands therefore end too.
#
# It also runs on a Mac, for Kubernetes. There bash has no BASHPID, base64 takes -b and prints a line for no input,
# and PIPE_BUF is 512 bytes.

tag=$1
exec 3>&1
open_slots=()

# Cloister reads what its commands print, so they use English and plain numbers. UTF-8 is kept, as older Pythons need it.
# in-login-locale.sh undoes this for the user's jobs.
use_plain_locale() {
    local name characters='' saved=''
    [ "$(locale charmap 2>/dev/null)" != UTF-8 ] || characters=${LC_ALL:-${LC_CTYPE:-$LANG}}
    for name in LANG LANGUAGE LC_{ADDRESS,COLLATE,CTYPE,IDENTIFICATION,MEASUREMENT,MESSAGES} \
        LC_{MONETARY,NAME,NUMERIC,PAPER,TELEPHONE,TIME,ALL}; do
        [ -z "${!name}" ] || saved+="export $name=$(printf %q "${!name}");"
        unset "$name"
    done
    export CLOISTER_LOGIN_LOCALE=$saved LANG=C
    [ -z "$characters" ] || export LC_CTYPE=$characters
}

# One reply line for each $width characters. Fails when there was nothing to relay.
relay() {
    base64 "$wrap" "$width" | grep --line-buffered -H --label="$tag $slot $1" . >&3
}

# Slurm's output shrinks about fiftyfold. SSH's own compression would take longer, and would see only base64.
relay_packed() {
    GZIP='' gzip -1 | relay g
}

# dd with count=1 returns whatever a single read finds, so output is passed on as it comes.
relay_stream() {
    while dd bs=65536 count=1 2>/dev/null | relay "$1"; do :; done
}

# Feeds the command's standard input, then waits for the lifeline to close.
guard() {
    local leader=$1 tenths=50
    trap '' TERM PIPE
    printf %s "$input"
    [ "$mode" = stream ] && cat
    exec >/dev/null
    cat
    kill -TERM 0
    while kill -0 "$leader" && ((tenths--)); do sleep 0.1; done
    kill -KILL 0
}

run_in_own_group() {
    set -m
    (
        set +m
        leader=${BASHPID:-$(exec sh -c 'echo $PPID')}
        exec 3>&- 4>&-
        exec < <(guard "$leader" <&5 2>/dev/null)
        exec 5<&-
        eval "$line"
    ) &
    wait $! 2>/dev/null
    echo "$tag $slot x:$?" >&3
}

supervise() {
    local other relay_output=$relay_captured relay_errors=relay
    # bash gives background commands no standard input, so the lifeline moves.
    exec 5<&0
    for other in "${!open_slots[@]}"; do eval "exec $other>&-"; done
    [ "$mode" = stream ] && relay_output=relay_stream relay_errors=relay_stream
    { run_in_own_group 2>&1 >&4 | "$relay_errors" e; } 4>&1 | "$relay_output" o ||
        # gzip always prints something, so the output was lost, as it is at a limit on processes.
        [ "$relay_output" != relay_packed ] || echo "$tag $slot x:126" >&3
    echo "$tag $slot z:" >&3
}

start() {
    slot=$1 mode=$2 input=$3 line=$4
    eval "exec $slot> >(supervise)"
    open_slots[slot]=1
}

send() {
    (printf %s "$2" >&"$1") 2>/dev/null
}

stop() {
    eval "exec $1>&-"
    unset "open_slots[$1]"
}

# The answer shows that the link is alive. No command has slot 0.
beat() {
    echo "$tag 0 z:"
}

use_plain_locale
echo "$tag 0 ready:$$ $(umask)"
relay_captured=relay wrap=-w width=3000
[[ $OSTYPE == darwin* ]] && width=400
base64 -w 3000 </dev/null &>/dev/null || wrap=-b
GZIP='' gzip -1 </dev/null &>/dev/null && relay_captured=relay_packed
# A cut link sends no end of file, hence the time limit.
while IFS= read -r -d '' -t 20 request; do
    eval "$request"
done
