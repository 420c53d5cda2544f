# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

work=$(dirname -- "$prefix")/.$(basename -- "$prefix").cloister-build
if [[ ! -d $work/backup || -e $work/running ]]; then
    echo "There is no copy to put back." >&2
    exit 1
fi
mv -T -- "$prefix" "$prefix.interrupted" && mv -T -- "$work/backup" "$prefix"
