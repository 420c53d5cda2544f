# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

refuse() {
    echo "$*" >&2
    exit 1
}

work=$(dirname -- "$prefix")/.$(basename -- "$prefix").cloister-build
[[ -d $work/backup && ! -e $work/running ]] || refuse "There is no copy to put back."
# A script that you run yourself holds only the lock. Some shared file systems have no locks.
[ ! -e "$work/lock" ] || flock -n -E 99 "$work/lock" true 2>/dev/null || [ $? != 99 ] || refuse "$prefix is being built."

mv -T -- "$prefix" "$prefix.interrupted" || exit
mv -T -- "$work/backup" "$prefix" || { mv -T -- "$prefix.interrupted" "$prefix"; exit 1; }
