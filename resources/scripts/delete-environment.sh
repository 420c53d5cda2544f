# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

refuse() {
    echo "$prefix $1, so it was not deleted." >&2
    exit 1
}

work=$(dirname -- "$prefix")/.$(basename -- "$prefix").cloister-build
[ ! -L "$prefix" ] || refuse "is a link"
[ -f "$prefix/conda-meta/history" ] || refuse "is not a conda environment"
[[ -O $prefix && -O $prefix/conda-meta ]] || refuse "is not yours"
[[ $(realpath -- "$HOME")/ != "$(realpath -- "$prefix")"/* ]] || refuse "holds your home folder"
[[ ! -d $prefix/condabin && -z $(ls -A -- "$prefix/envs" 2>/dev/null) ]] || refuse "is conda's own installation"
inner=$(find "$prefix" -mindepth 3 -maxdepth 5 -path '*/conda-meta/history' -print -quit)
[ -z "$inner" ] || refuse "holds another environment, ${inner%/conda-meta/history}"
[ ! -e "$work/running" ] || refuse "is being built"
# A script that you run yourself holds only the lock. Some shared file systems have no locks.
[ ! -e "$work/lock" ] || flock -n -E 99 "$work/lock" true 2>/dev/null || [ $? != 99 ] || refuse "is being built"

# Its records go last, so that it is still listed if this is cut short.
find "$prefix" -xdev -mindepth 1 -maxdepth 1 ! -name conda-meta -exec rm -rf --one-file-system -- {} + || exit
rm -rf --one-file-system -- "$prefix" "$work" || exit

kernel=${JUPYTER_DATA_DIR:-${XDG_DATA_HOME:-$HOME/.local/share}/jupyter}/kernels/$kernel_name
if grep -qsF -- "\"$prefix/bin/python\"" "$kernel/kernel.json"; then rm -r -- "$kernel"; fi
