# Runs ssh on this computer, and ends it, its jump hosts and its folder when standard input closes, as it does however
# Cloister ends. It must lead a process group.
# Usage: ssh-master FOLDER ssh ARGUMENT...
# shellcheck shell=sh

folder=$1
shift
exec 3<&0
{
    trap '' TERM
    cat <&3
    kill -TERM 0
    rm -rf "$folder"
    sleep 1
    kill -KILL 0
} >/dev/null 2>&1 &
exec "$@" </dev/null 3<&-
