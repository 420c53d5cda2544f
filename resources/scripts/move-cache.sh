# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

# list FOLDER STAMP_FORMAT: prints "TYPE SIZE STAMP PATH" for all that it holds, with each folder after what is in it.
list() {
    find "$1/" -ignore_readdir_race -depth -mindepth 1 -type d -printf 'd - - %P\0' -o -printf "%y %s $2 %P\0"
}

# Prints the paths of the entries that the first list has and the second lacks.
only_in() {
    sort -z -T "$notes" -- "$1" "$2" "$2" | uniq -zu | while IFS= read -r -d '' entry; do printf '%s\0' "${entry#* * * }"; done
}

open_folders() {
    find "$1/" -xdev -type d ! -perm -u=rwx -exec chmod u+rwx -- {} \;
}

# A relative link that leads out of the cache would lead somewhere else from the copy.
repoint_links() {
    local path rest slashes depth folder
    find "$destination/" -type l -lname '*..*' ! -lname '/*' -printf '%P\0%l/\0' | while IFS= read -r -d '' path && IFS= read -r -d '' rest; do
        slashes=${path//[^\/]/}
        for ((depth = ${#slashes}; depth >= 0 && ${#rest} > 0; )); do
            case ${rest%%/*} in
            ..) depth=$((depth - 1)) ;;
            . | '') ;;
            *) depth=$((depth + 1)) ;;
            esac
            rest=${rest#*/}
        done
        ((depth < 0)) || continue
        folder=$(dirname -- "$destination/$path")
        [ -w "$folder" ] || chmod u+w -- "$folder"
        ln -sfT -- "$parent/${rest%/}" "$destination/$path" || exit
    done
}

suit_the_new_place() {
    repoint_links || return
    # In a project's folder, files count against the project's quota by their group. Only its members can set that.
    if [ -g "$destination" ]; then
        chgrp -hR --reference="$destination" -- "$destination/" && find "$destination/" -type d ! -perm -g=s -exec chmod g+s -- {} +
    fi 2>/dev/null
    # Scratch space is purged of files that nobody has read for a while, so each one counts as read now.
    find "$destination" -ignore_readdir_race -exec touch -h -a -c -- {} +
}

drop_from_copy() {
    (cd -- "$destination" && xargs -0 -r rm -rf --)
}

# Brings the copy up to date. Fails if the cache changed meanwhile. File systems agree on times only to the second.
copy_again() {
    list "$cache" "$stamp" >"$notes/now" && open_folders "$destination" || exit
    # cp would skip a file that was replaced by one that is no newer.
    sed -z '/^d/d' "$notes/now" >"$notes/files" && only_in "$notes/files" "$notes/copied" | drop_from_copy || exit
    mv -- "$notes/now" "$notes/copied" || exit
    if ! $is_needed; then
        list "$cache" %Ts >"$notes/there" && list "$destination" %Ts >"$notes/here" || exit
        only_in "$notes/here" "$notes/there" | drop_from_copy || exit
    fi
    (cd -- "$cache" && find . -mindepth 1 -maxdepth 1 -exec nice "${copy[@]}" -t "$destination" -- {} +) 2>"$notes/errors"
    local status=$?
    suit_the_new_place || exit
    sleep 1
    list "$cache" "$stamp" >"$notes/now" || exit
    [ "$(cksum <"$notes/copied")" = "$(cksum <"$notes/now")" ] || return
    [ $status = 0 ] || refuse "$cache could not be copied, so it was left as it is. $(head -n 3 "$notes/errors")"
}

# make_link: succeeds, or fails for want of room. Any other failure ends the script.
make_link() {
    problem=$(ln -sT -- "$destination" "$link" 2>&1) && return
    [[ $problem == *'No space left'* || $problem == *'uota exceeded'* ]] || refuse "$problem"
    return 1
}

# At a quota's limit even a link does not fit, so what is safe in the copy makes room for it. Over the quota nothing can be
# put back. If all of it is not enough, the cache is left empty, which programs can work with, and the next move goes on.
make_room_for_link() {
    local type size copied path
    printf %s "$cache" >"$unlinked" || exit
    is_needed=true
    open_folders "$cache"
    while IFS=' ' read -r -d '' type size copied; do
        IFS= read -r -d '' path
        if [ "$type" = d ]; then
            rmdir -- "$cache/$path" 2>/dev/null
        else
            # Not by ctime, which changes when another name of the file is deleted.
            [ "$(find "$cache/$path" -maxdepth 0 -printf '%s %T@,%i' 2>/dev/null)" = "$size ${copied%,*}" ] && rm -f -- "$cache/$path"
        fi && make_link && return
    done < <(sed -z 's/ /\x00/3' "$notes/copied")
    refuse "The files are safe in $destination, but you are still over your quota, so there is no room for a link to them." \
        "Until there is, $cache is an empty cache. Delete some other files, then move it to the same place again, or run:" \
        "$(printf 'rmdir %q && ln -s %q %q' "$cache" "$destination" "$cache")"
}

# Copies what was written to the old folder since the last look. Fails if there was something.
catch_up() {
    local path
    list "$old" "$stamp" >"$notes/now" && only_in "$notes/now" "$notes/copied" >"$notes/late" && mv -- "$notes/now" "$notes/copied" || exit
    while IFS= read -r -d '' path; do
        if [ -f "$destination/$path" ] && [ -n "$(find "$destination/$path" -newer "$old/$path")" ]; then
            refuse "$path was changed in both places during the move. The cache is now in $destination, and the old folder is kept as $old."
        fi
        [ -d "$destination/$path" ] || rm -f -- "$destination/$path"
        (cd -- "$old" && "${copy[@]}" --parents -t "$destination" -- "$path") ||
            [ ! -e "$old/$path" ] ||
            refuse "The cache is now in $destination, but its newest files could not be copied. They are kept in $old."
    done <"$notes/late"
    [ -s "$notes/late" ] || return 0
    suit_the_new_place
    return 1
}

set -o pipefail
export LC_ALL=C
# shellcheck disable=SC2054  # The commas belong to the option.
copy=(cp -R -P -u --preserve=mode,timestamps,links)
link=$cache.link-$$ old=$cache.moved-$$ unlinked=$destination/.cloister-unlinked stamp=%T@,%i,%C@

[[ -d $cache && ! -L $cache && -O $cache ]] || refuse "$cache is not a folder of yours."
[ -w "$(dirname -- "$cache")" ] || refuse "You may not write in $(dirname -- "$cache"), so the cache cannot be replaced with a link."
notes='' is_needed=false
if [[ -O $destination && $(cat -- "$unlinked" 2>/dev/null) == "$cache" ]]; then is_needed=true; fi
$is_needed || [ ! -e "$destination" ] || refuse "$destination exists already."
[[ $(realpath -m -- "$destination") != "$(realpath -- "$cache")"/* ]] || refuse "A folder cannot be moved into itself."
refuse_if_in_use

# Nothing is removed until the copy is whole. The copy is private, since it may hold a login.
$is_needed || { mkdir -p -- "$(dirname -- "$destination")" && mkdir -m 700 -- "$destination"; } || exit
trap 'rm -rf -- "$link" ${notes:+"$notes"}; $is_needed || { open_folders "$destination"; rm -rf -- "$destination"; }' EXIT
trap 'exit 143' HUP INT TERM
notes=$(mktemp -d "${destination%/}.notes-XXXXXX") && : >"$notes/copied" && parent=$(realpath -- "$cache/..") || exit

tries=0
until copy_again; do
    ((++tries < 5)) || refuse "Something keeps writing to $cache, so it was left as it is. Try again when that has finished."
done
refuse_if_in_use

trap '' HUP INT TERM
make_link || make_room_for_link
# One command makes both renames, so that programs find the cache at its usual path all along.
if ! mv -T --backup=simple --suffix=".moved-$$" -- "$link" "$cache"; then
    [ -e "$old" ] || $is_needed || refuse "$cache could not be replaced with a link, so it was left as it is."
    is_needed=true
    refuse "$cache could not be replaced with a link. Its files are safe in $destination."
fi
is_needed=true
rm -f -- "$unlinked"
trap 'exit 143' HUP INT TERM

# A program may have opened a file just before the link took over.
catch_up
tries=0
until sleep 1 && process=$(process_using "$old" || true) && catch_up && [ -z "$process" ]; do
    ((++tries < 600)) || refuse "The cache is now in $destination, but a program is still using the old folder, so that is kept as $old."
done
open_folders "$old"
nice rm -rf --one-file-system -- "$old" || refuse "The cache is now in $destination, but the old copy, $old, could not be deleted."
