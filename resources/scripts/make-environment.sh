# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

set -eo pipefail
step() { printf '\n==> %s\n' "$*"; }
stop() { printf 'Error: %s\n' "$*" >&2; exit 1; }

# Whatever this run began and did not finish is removed, so that it can be run again.
unfinished=
discard() {
    [ -n "$unfinished" ] || return 0
    # Moving is instant, and deleting can take longer than a cancelled command is given.
    mv -- "$unfinished" "$unfinished.discarded-$$"
    setsid --fork rm -rf -- "$unfinished.discarded-$$" </dev/null &>/dev/null
}
trap discard EXIT
trap 'exit 143' HUP INT TERM

step "Step 1 of 5: check the place"
if [ -n "$arch" ] && [ "$(uname -m)" != "$arch" ]; then
    stop "this environment is for $arch, but $(uname -n) is $(uname -m)."
fi
mkdir -p -- "$(dirname -- "$prefix")"
if $extend; then
    [ -f "$prefix/conda-meta/history" ] || stop "$prefix is not a conda environment."
elif [ -e "$prefix" ]; then
    stop "$prefix exists already and was left as it is. Choose another name."
fi

step "Step 2 of 5: load modules"
for name in "${modules[@]}"; do
    type module >/dev/null 2>&1 || stop "there is no module command here to load $name."
    module load "$name"
done

step "Step 3 of 5: find or install conda"
conda=
for candidate in "$conda_folder/bin/conda" "${CONDA_EXE:-}" conda mamba micromamba; do
    # One that was made for another architecture does not run.
    if candidate=$(type -P "$candidate") && "$candidate" --version >/dev/null 2>&1; then
        conda=$candidate
        break
    fi
done
if [ -z "$conda" ]; then
    [ ! -e "$conda_folder" ] || stop "$conda_folder holds no working conda. Move it away and try again."
    installer_url=${installer_url//\{arch\}/$(uname -m)}
    mkdir -p -- "$(dirname -- "$conda_folder")"
    mkdir -- "$conda_folder"
    unfinished=$conda_folder
    installer=$conda_folder/installer.sh
    echo "Downloading $installer_url"
    if command -v curl >/dev/null; then
        curl --fail --location --silent --show-error --output "$installer" "$installer_url"
    else
        wget --no-verbose --output-document="$installer" "$installer_url"
    fi
    bash "$installer" -b -u -p "$conda_folder"
    rm -- "$installer"
    unfinished=
    conda=$conda_folder/bin/conda
fi
echo "Using $conda"

step "Step 4 of 5: install the packages"
# Downloads go beside the environment, so that they do not fill the home folder.
export CONDA_PKGS_DIRS=${CONDA_PKGS_DIRS:-$(dirname -- "$prefix")/.conda-packages}
if ! $extend; then
    # This fails if the folder exists, so only one that this run made is ever removed.
    mkdir -- "$prefix"
    unfinished=$prefix
    mkdir -- "$prefix/conda-meta"
    touch -- "$prefix/conda-meta/history"
fi
"$conda" install --yes --prefix "$prefix" --override-channels "${channels[@]/#/--channel=}" "${packages[@]}"

step "Step 5 of 5: verify it"
"$prefix/bin/python" -c 'import platform; print("Python", platform.python_version(), "on", platform.machine())'
unfinished=
echo "The environment is ready: $prefix"
