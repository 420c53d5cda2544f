# Asks a build to stop, or takes it out of the queue if it has not started.
# Usage: cancel-build PREFIX
# shellcheck shell=bash

cd -- "$(dirname -- "$1")/.$(basename -- "$1").cloister-build" || exit
if [ -s job ] && [ "$(squeue -h -t all -j "$(<job)" -o %T 2>/dev/null)" = PENDING ]; then
    scancel "$(<job)" && mv running ended-143
else
    : >cancel
fi
