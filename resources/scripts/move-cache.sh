# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

refuse() {
    echo "$*" >&2
    exit 1
}

[[ -d $cache && ! -L $cache && -O $cache ]] || refuse "$cache is not a folder of yours."
[ ! -e "$destination" ] || refuse "$destination exists already."
[[ $(realpath -m -- "$destination") != "$(realpath -- "$cache")"/* ]] || refuse "A folder cannot be moved into itself."

# Nothing is removed until the copy is whole. The copy is private, since it may hold a sign-in.
mkdir -p -- "$(dirname -- "$destination")" && mkdir -m 700 -- "$destination" || exit
trap 'rm -rf -- "$destination"' EXIT
trap 'exit 143' HUP INT TERM
nice cp -R -P --preserve=mode,timestamps,links -- "$cache/." "$destination" && chmod go-rwx -- "$destination" || exit
trap - EXIT
mv -- "$cache" "$cache.moved-$$" && ln -s -- "$destination" "$cache" && rm -rf -- "$cache.moved-$$"
