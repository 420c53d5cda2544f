# Says whether this user can use a conda environment, and what keeps other people out of it.
# Usage: check-shared PREFIX
# shellcheck shell=bash
#
# Prints "@@ missing", or "@@ closed" and the path at fault, or else "@@ usable" and then "BITS MODE GROUP PATH", parted
# by tabs, for the paths that deny others those bits. Inside the environment, one stands for all with its mode and group.

prefix=$1

refuse() {
    printf '@@ %s\n%s\n' "$1" "$2"
    exit 0
}

# Down to each package's own folder, where a later install with another umask shows. Deeper would load the file server.
find_inside() {
    find "$prefix/" -mindepth 1 -maxdepth 4 -name '.*' -prune -o ! -type l "$@" 2>/dev/null
}

# Behind a closed folder, everything looks as if it were missing.
nearest=$prefix
until [ -e "$nearest" ]; do nearest=$(dirname -- "$nearest"); done
[ ! -d "$nearest" ] || [ -x "$nearest" ] || refuse closed "$nearest"
[ -d "$prefix/bin" ] || refuse missing "$prefix"

unreadable=$(find_inside \( ! -readable -o -type d ! -executable \) -print -quit) || unreadable=${unreadable:-$prefix}
[ -z "$unreadable" ] || refuse closed "$unreadable"

python=$prefix/bin/python
if [ -L "$python" ] || [ -e "$python" ]; then
    [ -x "$python" ] || refuse closed "$python"
fi

echo '@@ usable'
for folder in "$prefix" "$(readlink -f -- "$prefix")"; do
    while [ -n "$folder" ]; do
        find -H "$folder" -maxdepth 0 ! -perm -o=x -printf '1\t%m\t%g\t%p\n'
        folder=${folder%/*}
    done
done
find_inside ! -perm -o=r -printf '4\t%m\t%g\t%p\n' | awk -F '\t' '!seen[$2, $3]++'
