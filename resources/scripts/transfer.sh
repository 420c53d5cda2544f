# The cluster's end of an upload or a download.
# Usage: transfer DISPATCHER_PID UMASK
# shellcheck shell=bash
#
# Standard input starts with a mark, and then has requests: SIZE COUNT WORD..., each ended by a NUL, and SIZE bytes of
# data. The words call one of the functions below. Each reply is the function's output, the mark, its status, a space,
# its errors and a NUL. Paths are full, and lists of them come as data.
#
# No file is ever written under its own name. It is moved there once it is whole, and replaces only the version of
# another file that the request names.

dispatcher=$1
umask "$2" || exit
export LC_ALL=C
unset TAR_OPTIONS POSIXLY_CORRECT CDPATH GLOBIGNORE
# A start-up file may have exported shell options, or functions such as an rm that asks first.
set +Cefux +o pipefail
# shellcheck disable=SC2046  # a list of names
unset -f $(compgen -A function)
shopt -s dotglob nullglob

# After this status the rest of the request's data cannot be told from the next request.
out_of_step=99
refused_part=
allowed_modes=$((~8#$2))

hello() {
    local tool
    for tool in dd find sha256sum tar xargs; do
        command -v $tool >/dev/null || { echo "$tool: command not found" >&2 && return 127; }
    done
    printf '\n%s %s %s' "$EUID" "$(date +%s.%N)" $$
}

# find_from_each DEPTH
find_from_each() {
    # shellcheck disable=SC2016  # for the inner shell
    xargs -0 -r sh -c 'exec find "$@" -ignore_readdir_race -mindepth $0 -maxdepth $0 \
        \( \( -type d -readable -executable -o -type f -readable -o -type l \) -printf r -o -true \) \
        \( -type d -writable -printf w -o -true \) -printf "- %y %m %U %i %s %T@ %C@ %p\\0%l\\0"' "$1"
}

resolve() {
    xargs -0 -r readlink -m -z --
}

checksum() {
    xargs -0 -r nice sha256sum --
}

# checksum_start PATH SIZE
checksum_start() {
    read_piece "$1" 0 "$2" | nice sha256sum
}

# read_piece PATH OFFSET SIZE
read_piece() {
    dd if="$1" bs=1M iflag=skip_bytes,count_bytes,fullblock,nonblock skip="$2" count="$3" status=none
}

pack() {
    tar -c -f - --format=gnu --absolute-names --no-recursion --hard-dereference --no-unquote --null -T -
}

make_folder() {
    mkdir -p -- "$1"
}

forbid_writing() {
    xargs -0 -r chmod u-w --
}

remove_part() {
    rm -f -- "$1"
}

# write_piece PART OFFSET PREFIX
# It writes at the offset and never appends, because a lost login's last piece may arrive after the resumption.
write_piece() {
    if [ "$2" = 0 ]; then
        rm -f -- "$3"*.part 2>/dev/null
        (umask 077 && exec dd if=/dev/null of="$1" conv=excl status=none)
    elif [ "$1" = "$refused_part" ] || [ ! -f "$1" ] || [ "$(stat -c %s -- "$1")" -lt "$2" ]; then
        part_has_gone
    fi || { read_data >/dev/null && return 1; }
    dd of="$1" bs=1M iflag=fullblock,count_bytes oflag=seek_bytes,nofollow conv=notrunc,nocreat seek="$2" \
        count="$size" status=none || return $out_of_step
}

# finish_part PART SIZE MODE TIME FOLDER STAGE NAME [VERSION/NAME]
finish_part() {
    local stage=$5/$6 facts
    # A new folder's mode shows what the folder's default ACL allows, if it has one.
    make_stages '' "$stage" || return
    facts=$(stat -c '%s %a' -- "$1" "$stage") && [ "${facts%% *}" = "$2" ] || part_has_gone || return
    (($# < 8)) || chmod go= -- "$stage" || return
    chmod "$(printf %o $(($3 & 8#${facts##* } & allowed_modes)))" -- "$1" && touch -m -d "@$4" -- "$1" &&
        mv -T -- "$1" "$stage/$7" && empty_stage "$5" "$6" "${@:8}"
}

part_has_gone() {
    echo "its hidden .part file was removed, perhaps by another upload of the same file" >&2
    return 1
}

# unpack DESTINATION STAGE {FOLDER COUNT VERSION/NAME...}...
# The archive puts what is new in each FOLDER into FOLDER/STAGE, where it gets that folder's group and quota.
unpack() {
    local destination=$1 stage=$2 at paths=()
    shift 2
    local words=("$@")
    for ((at = 0; at < $#; at += 2 + words[at + 1])); do paths+=("${words[at]}/$stage"); done
    make_stages 700 "${paths[@]}" || return
    (cd -- "$destination" && exec tar -x -f - --no-same-owner --no-same-permissions --warning=none) || return
    while (($#)); do
        empty_stage "$1" "$stage" "${@:3:$2}" || return
        shift $(($2 + 2))
    done
}

# make_stages MODE PATH...
# They go, with whatever is left in them, when the request ends.
make_stages() {
    stages=("${@:2}")
    trap remove_stages EXIT
    printf '%s\0' "${stages[@]}" | xargs -0 mkdir ${1:+-m "$1"} --
}

# Not through xargs: after a cut, printf would first pass on what it had failed to send to Cloister.
remove_stages() {
    local at
    trap '' TERM PIPE
    cd / || return
    for ((at = 0; at < ${#stages[@]}; at += 200)); do rm -rf -- "${stages[@]:at:200}"; done
}

# empty_stage FOLDER STAGE [VERSION/NAME...]
# Moves the stage's files into the folder. For each that stays, it prints d (a folder has its name), t (something
# else has) or f (moving it failed), and its path.
empty_stage() {
    local folder=$1 name names
    cd -- "$folder/$2" || return
    shift 2
    (($# == 0)) || replace_unchanged "$@"
    names=(./*)
    ((${#names[@]} == 0)) || mv -n -t .. -- "${names[@]}"
    for name in *; do
        if [ -L "../$name" ]; then
            printf t
        elif [ -d "../$name" ]; then
            printf d
        elif [ -e "../$name" ]; then
            printf t
        else
            printf f
        fi
        printf '%s/%s\0' "$folder" "$name"
    done
}

# replace_unchanged VERSION/NAME...
replace_unchanged() {
    local -A is_there
    local found name names=()
    for found; do names+=("${found#*/}"); done
    copy_audience "${names[@]}"
    while IFS= read -r -d '' found; do
        is_there[$found]=1
    done < <(find "${names[@]/#/../}" -maxdepth 0 -printf '%i:%s:%T@/%f\0' 2>/dev/null)
    names=()
    for found; do
        [ -z "${is_there[$found]}" ] || names+=("./${found#*/}")
    done
    ((${#names[@]} == 0)) || mv -f -t .. -- "${names[@]}" && return
    for name in "${names[@]}"; do
        if [ -e "$name" ] || [ -L "$name" ]; then rm -f -- "$name" && printf 'f%s/%s\0' "$folder" "${name#./}"; fi
    done
}

# copy_audience NAME...
# The same mode gives other people access if the group or the ACL differs, so new files get those of the old ones.
copy_audience() {
    local -A group_of mode_of
    local name names=() group mode wanted
    for name; do
        [[ -L $name || -L ../$name || ! -f $name || ! -f ../$name ]] || names+=("$name")
    done
    ((${#names[@]} > 0)) || return 0
    while IFS=/ read -r -d '' mode name; do mode_of["/$name"]=$mode; done < <(find "${names[@]/#/./}" -printf '%m/%f\0')
    while IFS=/ read -r -d '' group name; do group_of["/$name"]=$group; done < <(find "${names[@]/#/../}" -printf '%G/%f\0')
    chmod u+w -- "${names[@]/#/./}"
    cp --attributes-only --preserve=mode,ownership -t . -- "${names[@]/#/../}" 2>/dev/null
    while IFS=/ read -r -d '' group mode name; do
        wanted=${mode_of["/$name"]}
        wanted=$((8#$wanted))
        [ "$group" = "${group_of["/$name"]}" ] || wanted=$((wanted & 8#700))
        ((8#$mode == wanted)) || chmod "$(printf %o $wanted)" -- "./$name"
    done < <(find "${names[@]/#/./}" -printf '%G/%m/%f\0')
}

read_data() {
    dd bs=128K iflag=fullblock,count_bytes count="$size" status=none
}

# The function gets its own data and no more, and what it leaves unread is dropped.
call() {
    if [ "$1" = write_piece ]; then
        "$@"
    elif [ "$size" = 0 ]; then
        "$@" </dev/null
    else
        read_data | (
            "$@"
            status=$?
            cat >/dev/null
            exit $status
        )
    fi
}

# A cut link sends no end of file. The dispatcher ends without its heartbeat, so this ends with the dispatcher. What it
# prints shows Cloister that a link which is busy with a download is still alive.
watch_link() {
    trap '' PIPE
    kill -0 "$dispatcher" 2>/dev/null || dispatcher=$$
    while kill -0 "$dispatcher" 2>/dev/null && printf '\0' >&2; do sleep 2; done
    kill $$
}

watch_link </dev/null >/dev/null &
trap 'trap "" TERM; kill -TERM 0' EXIT

IFS= read -r -d '' mark || exit
while IFS= read -r -d '' size && IFS= read -r -d '' count; do
    words=()
    while ((count--)); do
        IFS= read -r -d '' word || exit
        words+=("$word")
    done
    { errors=$(call "${words[@]}" 2>&1 >&3 3>&-); } 3>&1
    status=$?
    printf '%s%d %s\0' "$mark" $status "${errors:0:1000000}"
    # Its other pieces are on their way already, and the file that has its name may be another user's.
    [[ ${words[0]} != write_piece || $status = 0 ]] || refused_part=${words[1]}
    [ $status != $out_of_step ] || { cat >/dev/null && exit; }
done
