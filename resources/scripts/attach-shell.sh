# Enters the shell that hold-shell keeps in this job.
# shellcheck shell=bash

start_up=~/.cache/cloister/job-$SLURM_JOB_ID/start-up
session=(tmux -L "cloister-$SLURM_JOB_ID")

# The job may have started only a moment ago.
for _ in {1..60}; do
    if command -v tmux >/dev/null; then
        if "${session[@]}" has-session 2>/dev/null; then exec "${session[@]}" -u attach-session -d; fi
    elif [ -f "$start_up" ]; then
        echo "This node has no tmux. The job outlives this terminal, but programs started in it do not."
        echo "Cancel the job when you have finished."
        exec bash --rcfile "$start_up"
    fi
    sleep 1
done
echo "The job's shell did not start." >&2
exit 1
