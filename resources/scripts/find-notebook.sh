# Waits for a job's JupyterLab to record where it listens, and prints that record.
# Usage: find-notebook JOB
# shellcheck shell=bash

while :; do
    for record in ~/.cache/cloister/"job-$1"/jpserver-*.json; do
        if [ -O "$record" ] && grep -q '^}' "$record"; then exec cat -- "$record"; fi
    done
    sleep 1
done
