# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

step() { printf '\n==> %s\n' "$*"; }
python() { "$prefix/bin/python" "$@"; }

# $at_work says which one was at work when the build failed.
at_work='' pip_notes=$work/pip is_finished=false

conda() {
    at_work=conda
    "$conda" "$1" --yes --prefix "$prefix" "${@:2}" "${channel_options[@]}"
    at_work=
}

ask_to_accept() {
    local answer=
    if [ -t 0 ]; then read -r -p "Do you accept $1 ($2)? [yes/no] " answer; fi
    [ "$answer" = yes ] || stop "this needs you to accept $1, at $2."
}

# With nothing installed there is nothing to resume. Anything that you saved there keeps the folder.
remove_if_bare() {
    local others
    others=$(cd -- "$prefix" && find . -mindepth 1 ! -name "${unfinished##*/}" ! -name .condarc ! -path './conda-meta*' -print -quit) &&
        [ -z "$others" ] && rm -rf -- "$prefix"
}

clean_up() {
    local status=$?
    set +e
    trap '' HUP INT TERM
    # A package's activation script can end this one early with "exit 0".
    $is_finished || [ $status != 0 ] || status=1
    if ! $extend; then
        [ ! -e "$unfinished" ] || remove_if_bare
    elif [ -d "$work/backup" ]; then
        if undo_the_addition "$at_work" && mv -T -- "$work/backup" "$work/copy"; then
            echo "The environment is as it was before."
        else
            echo "The change could not be undone. A copy of the environment from before it is in $work/backup"
        fi
    fi
    rm -rf -- "$work"/{lock,copy} "$pip_notes"
    rmdir -- "$work" 2>/dev/null
    exit $status
}

claim_the_place() {
    [ -z "$arch" ] || [ "$(uname -m)" = "$arch" ] || stop "this environment is for $arch, but $(uname -n) is $(uname -m)."
    mkdir -p -- "$work" "$cache"
    exec 9>"$work/lock"
    # Some shared file systems have no locks, which is not the same as a lock that is taken.
    flock --nonblock --conflict-exit-code 99 9 2>/dev/null || [ $? != 99 ] || stop "$prefix is being built already."
    # It was left by a build that was killed. The environment may have been used since, so neither is thrown away.
    if [ -d "$work/backup" ]; then
        mv -T -- "$work/backup" "$prefix.before-interruption" || stop "move $prefix.before-interruption away first."
        echo "The copy from before an interrupted change is kept as $prefix.before-interruption"
    fi
    rm -rf -- "$pip_notes"
    trap clean_up EXIT
    trap 'exit 143' HUP INT TERM
    keep_caches_in "$cache"
    export PYTHONNOUSERSITE=1

    if $extend; then
        [ -f "$prefix/conda-meta/history" ] || stop "$prefix is not a conda environment."
        [ ! -e "$unfinished" ] || stop "$prefix is unfinished. Finish making it before you add packages."
    elif [ -e "$unfinished" ]; then
        echo "Going on with the unfinished $prefix"
    elif [ -e "$prefix" ]; then
        stop "$prefix exists already and was left as it is. Choose another name."
    fi
}

open_the_environment() {
    echo "Using $conda"
    if $extend; then
        keep_a_backup
        return
    fi
    # This fails if the folder exists, so only one that this script made is ever marked as unfinished.
    [ -e "$unfinished" ] || mkdir -- "$prefix"
    touch -- "$unfinished"
    mkdir -p -- "$prefix/conda-meta"
    touch -- "$prefix/conda-meta/history"
    # The channels are set for this environment alone.
    {
        echo 'channels:'
        printf '  - %s\n' "${channels[@]}"
        if $strict_channels; then echo 'channel_priority: strict'; fi
    } >"$prefix/.condarc"
}

activate() {
    local hook
    export CONDA_PREFIX=$prefix PATH=$prefix/bin:$PATH
    set +e
    for hook in "$prefix"/etc/conda/activate.d/*.sh; do
        # shellcheck source=/dev/null
        [ ! -f "$hook" ] || source "$hook"
    done
    set -e
}

finish() {
    rm -f -- "$unfinished"
    if [ -d "$work/backup" ]; then mv -- "$work/backup" "$work/copy"; fi
    is_finished=true
    # conda lists it here by itself, and micromamba does not.
    grep -qsxF -- "$prefix" ~/.conda/environments.txt || { mkdir -p ~/.conda && echo "$prefix" >>~/.conda/environments.txt; } || true
    echo "The environment is ready: $prefix"
}

set -e +u
build
