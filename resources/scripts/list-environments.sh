# Lists conda environments without starting conda, which is slow and may be for another architecture.
# Usage: list-environments FOLDER...
# shellcheck shell=bash
#
# Prints "PREFIX PYTHON SUBDIR PACKAGES CONDA_SH JUPYTER", parted by tabs.

shopt -s nullglob

candidates() {
    local folder prefix
    cat ~/.conda/environments.txt 2>/dev/null
    for folder in "$@" ~/.conda/envs ~/micromamba/envs ~/.local/share/mamba/envs; do
        for prefix in "$folder"/*; do printf '%s\n' "$prefix"; done
    done
}

describe() {
    local prefix=$1 python='' subdir maker profile='' jupyter=no
    local records=("$prefix"/conda-meta/*.json) pythons=("$prefix"/conda-meta/python-[0-9]*.json)
    if [ ${#pythons[@]} -gt 0 ]; then
        python=${pythons[0]##*/python-}
        python=${python%%-*}
    fi
    subdir=$(grep -ohm 1 '"subdir": *"\(linux\|osx\)-[a-z0-9]*' /dev/null "${pythons[@]}" "${records[@]:0:20}" | head -n 1)
    maker=$(sed -n 's|^# cmd: \(/.*\)/bin/\(conda\|mamba\) .*|\1|p' "$prefix/conda-meta/history" | head -n 1)
    if [ -n "$maker" ] && [ -f "$maker/etc/profile.d/conda.sh" ]; then profile=$maker/etc/profile.d/conda.sh; fi
    if [ -e "$prefix/bin/jupyter-lab" ]; then jupyter=yes; fi
    printf '%s\t%s\t%s\t%s\t%s\t%s\n' "$prefix" "$python" "${subdir##*\"}" "${#records[@]}" "$profile" "$jupyter"
}

candidates "$@" | sort -u | while IFS= read -r prefix; do
    # A folder with condabin is conda's own installation.
    if [ -f "$prefix/conda-meta/history" ] && [ ! -d "$prefix/condabin" ]; then describe "$prefix"; fi
done
