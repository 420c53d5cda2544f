# shellcheck shell=bash disable=SC2015,SC2154
sdk=$folder/$name
uploads=$folder/.uploads
step() { echo "==> $1"; }
fail() { echo "Error: $1" >&2; exit 1; }
exec </dev/null

# gzip notices damage only at the end of the file, which tar need not read. Its status 2 is a warning.
unpack() {
    gzip -dcf <"$uploads/$tarball" | { tar -xf - -C "$stage" --no-same-owner && cat >/dev/null; }
    [[ ${PIPESTATUS[*]} == [02]" 0" ]]
}

mkdir -p -- "$uploads" && exec 9>"$uploads/lock" || fail "You may not write in $folder."
# Status 75 is a lock that is held. Some file systems have no locks at all.
flock -n -E 75 9 2>/dev/null || [ $? != 75 ] || fail "Another installation is under way in $folder."

if [ -e "$sdk" ]; then
    echo "$sdk is there already, and stays as it is."
else
    step "Checking the upload"
    [ -f "$uploads/$tarball" ] || fail "Copy $tarball into $uploads first."
    if [ "$(sha256sum <"$uploads/$tarball")" != "$sha256  -" ]; then
        rm -f -- "$uploads/$tarball"
        fail "The upload's checksum is wrong, so it was deleted. Run this again to send it afresh."
    fi

    step "Unpacking"
    # It moves into place only once it is whole.
    stage=$uploads/unpacking
    trap 'rm -rf -- "$stage"' EXIT
    rm -rf -- "$stage" && mkdir -- "$stage" &&
        unpack && mv -T -- "$stage/$name" "$sdk" || fail "It could not be unpacked, and nothing of it was kept."
    rm -f -- "$uploads/$tarball"
fi

# So that Cloister finds it in any folder.
known=~/.config/cloister/poplar-sdks
[ -z "$(tail -c 1 "$known" 2>/dev/null)" ] || echo >>"$known"
grep -qsxF -- "$sdk" "$known" || { mkdir -p "${known%/*}" && echo "$sdk" >>"$known"; } ||
    fail "$sdk is unpacked, but could not be added to $known. Make room in your home folder, and run this again."
