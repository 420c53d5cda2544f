# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

# list FOLDER TIME_FORMAT: prints "TYPE SIZE TIME PATH" for all that it holds. A folder's size and time do not count.
list() {
    find "$1/" -ignore_readdir_race -mindepth 1 -type d -printf 'd - - %P\0' -o -printf "%y %s $2 %P\0"
}

# Prints the paths of the entries that the first list has and the second lacks.
only_in() {
    sort -z -T "$notes" -- "$1" "$2" "$2" | uniq -zu | while IFS= read -r -d '' entry; do printf '%s\0' "${entry#* * * }"; done
}

# Scratch space is purged of files that nobody has read for a while, so each one counts as read now.
mark_as_read() {
    find "$destination" -exec touch -h -a -c -- {} +
}

# Brings the copy up to date. Fails if the cache changed meanwhile. File systems agree on times only to the second.
copy_again() {
    list "$cache" %T@ >"$notes/copied" && list "$cache" %Ts >"$notes/there" && list "$destination" %Ts >"$notes/here" || exit
    only_in "$notes/here" "$notes/there" | (cd -- "$destination" && xargs -0 -r rm -rf --) || exit
    (cd -- "$cache" && find . -mindepth 1 -maxdepth 1 -exec nice "${copy[@]}" -t "$destination" -- {} +) 2>"$notes/errors"
    local status=$?
    mark_as_read || exit
    sleep 1
    list "$cache" %T@ >"$notes/now" || exit
    [ "$(cksum <"$notes/copied")" = "$(cksum <"$notes/now")" ] || return
    [ $status = 0 ] || refuse "$cache could not be copied, so it was left as it is. $(head -n 3 "$notes/errors")"
}

# make_link: succeeds, or fails for want of room. Any other failure ends the script.
make_link() {
    problem=$(ln -sT -- "$destination" "$link" 2>&1) && return
    [[ $problem == *'No space left'* || $problem == *'uota exceeded'* ]] || refuse "$problem"
    return 1
}

# At a quota's limit even a link does not fit, so files that are safe in the copy make room for it.
make_room_for_link() {
    local size modified path
    while IFS=' ' read -r -d '' _ size modified path; do
        if [ "$(find "$cache/$path" -maxdepth 0 -type f -printf '%s %T@' 2>/dev/null)" = "$size $modified" ]; then
            rm -f -- "$cache/$path" && make_link && return
        fi
    done <"$notes/copied"
    refuse "The files are now in $destination, but you are still over your quota, so there is no room for the link." \
        "Delete some other files, then run: $(printf 'mv %q{,.old} && ln -s %q %q' "$cache" "$destination" "$cache")"
}

# Copies what was written to the old folder since the last look. Fails if there was something.
catch_up() {
    local path
    list "$old" %T@ >"$notes/now" && only_in "$notes/now" "$notes/copied" >"$notes/late" && mv -- "$notes/now" "$notes/copied" || exit
    while IFS= read -r -d '' path; do
        if [ -f "$destination/$path" ] && [ -n "$(find "$destination/$path" -newer "$old/$path")" ]; then
            refuse "$path was changed in both places during the move. The cache is now in $destination, and the old folder is kept as $old."
        fi
        (cd -- "$old" && "${copy[@]}" --parents -t "$destination" -- "$path" && touch -h -a -c -- "$destination/$path") ||
            [ ! -e "$old/$path" ] ||
            refuse "The cache is now in $destination, but its newest files could not be copied. They are kept in $old."
    done <"$notes/late"
    [ ! -s "$notes/late" ]
}

set -o pipefail
export LC_ALL=C
# shellcheck disable=SC2054  # The commas belong to the option.
copy=(cp -R -P -u --preserve=mode,timestamps,links)
link=$cache.link-$$ old=$cache.moved-$$

[[ -d $cache && ! -L $cache && -O $cache ]] || refuse "$cache is not a folder of yours."
[ -w "$(dirname -- "$cache")" ] || refuse "You may not write in $(dirname -- "$cache"), so the cache cannot be replaced with a link."
[ ! -e "$destination" ] || refuse "$destination exists already."
[[ $(realpath -m -- "$destination") != "$(realpath -- "$cache")"/* ]] || refuse "A folder cannot be moved into itself."
refuse_if_in_use

# Nothing is removed until the copy is whole. The copy is private, since it may hold a sign-in.
mkdir -p -- "$(dirname -- "$destination")" && mkdir -m 700 -- "$destination" || exit
notes='' is_needed=false
trap 'rm -rf -- "$link" ${notes:+"$notes"}; $is_needed || rm -rf -- "$destination"' EXIT
trap 'exit 143' HUP INT TERM
notes=$(mktemp -d "${destination%/}.notes-XXXXXX") || exit

tries=0
until copy_again; do
    ((++tries < 5)) || refuse "Something keeps writing to $cache, so it was left as it is. Try again when that has finished."
done
refuse_if_in_use

trap '' HUP INT TERM
make_link || { is_needed=true && make_room_for_link; }
# One command makes both renames, so that programs find the cache at its usual path all along.
if ! mv -T --backup=simple --suffix=".moved-$$" -- "$link" "$cache"; then
    [ -e "$old" ] || $is_needed || refuse "$cache could not be replaced with a link, so it was left as it is."
    is_needed=true
    refuse "$cache could not be replaced with a link. Its files are safe in $destination."
fi
is_needed=true
trap 'exit 143' HUP INT TERM

# A program may have opened a file just before the link took over.
catch_up
tries=0
until sleep 1 && process=$(process_using "$old" || true) && catch_up && [ -z "$process" ]; do
    ((++tries < 600)) || refuse "The cache is now in $destination, but a program is still using the old folder, so that is kept as $old."
done
find "$old" -xdev -type d ! -perm -u=rwx -exec chmod u+rwx -- {} \;
nice rm -rf --one-file-system -- "$old" || refuse "The cache is now in $destination, but the old copy, $old, could not be deleted."
