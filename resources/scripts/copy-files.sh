# The cluster's end of a transfer without SFTP. Requests are fields that end in NUL, and replies are lines.
# Usage: copy-files upload|download GREETING
# shellcheck shell=bash

export LC_ALL=C
piece=1048576
changed=3

field() {
    IFS= read -r -d '' "$1"
}

# Replies with the size of the part, then again after each piece, then with "done".
upload() {
    local size modified mode part path have count
    field size && field modified && field mode && field part && field path || exit 0
    if [ ! -e "$part" ]; then
        (umask 077 && : >"$part") && chmod "$(printf %o $((mode & ~$(umask))))" -- "$part" || exit 1
    fi
    have=$(stat -c %s -- "$part") || exit 1
    ((have <= size)) || exit $changed
    # SFTP may have left holes in the last piece.
    have=$((have > piece ? have - piece : 0))
    truncate -s $have -- "$part" || exit 1
    echo $have
    while ((have < size)); do
        count=$((size - have < piece ? size - have : piece))
        # At its offset, not appended: the script of a lost login may still get its last piece while this one resumes.
        dd of="$part" bs=$piece iflag=fullblock,count_bytes oflag=seek_bytes conv=notrunc,nocreat seek=$have \
            count=$count status=none || exit 1
        have=$((have + count))
        [ "$(stat -c %s -- "$part")" -ge $have ] || exit 1
        echo $have
    done
    # This comes only if the source stayed the same.
    field _ && touch -d "@$modified" -- "$part" && mv -fT -- "$part" "$path" || exit 1
    echo "done"
}

# Replies with the bytes from the offset on, then with "done".
download() {
    local size modified offset path
    field size && field modified && field offset && field path || exit 0
    dd if="$path" bs=$piece iflag=skip_bytes,count_bytes skip="$offset" count=$((size - offset)) status=none || exit 1
    [ "$(stat -L -c '%s %Y' -- "$path")" = "$size $modified" ] || exit $changed
    echo "done"
}

echo "$2"
while :; do
    if [ "$1" = upload ]; then upload; else download; fi
done
