# Asks a build to stop, or takes it out of the queue if it has not started.
# Usage: cancel-build PREFIX [BUILD]      It follows build-folder.sh.
# shellcheck shell=bash disable=SC2154  # build-folder.sh sets the folders

locate_builds "$1"
drop_unused_secrets
# If it has ended, one that someone has started since must go on.
build=$(running_build) && [ "$build" = "${2:-$build}" ] || exit 0
cd -- "$work/$build" || exit
if [ -s job ] && [ "$(squeue -h -t all -j "$(<job)" -o %T 2>/dev/null)" = PENDING ] && scancel "$(<job)"; then
    end_build "$build" 143
else
    : >cancel
fi
