# shellcheck shell=bash

# tmux keeps the shell alive while nobody is connected. The job ends when that shell does.
place=~/.cache/cloister/job-$SLURM_JOB_ID
session=(tmux -L "cloister-$SLURM_JOB_ID")
trap '"${session[@]}" kill-server 2>/dev/null; rm -rf -- "$place"' EXIT
(umask 077 && mkdir -p -- "$place" && printf '%s\n' "cd $(printf %q "$PWD")" "$START_UP" >"$place/start-up") || exit

if command -v tmux >/dev/null; then
    "${session[@]}" -u new-session -d "exec bash --rcfile ~/.cache/cloister/job-$SLURM_JOB_ID/start-up" || exit
    # The wheel then scrolls back, where it would otherwise send arrow keys.
    "${session[@]}" set-option -g mouse on
    while "${session[@]}" has-session 2>/dev/null; do sleep 2; done
else
    sleep infinity
fi
