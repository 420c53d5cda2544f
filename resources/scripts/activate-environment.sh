# shellcheck shell=bash
export PATH="$CONDA_PREFIX/bin:$PATH"
for hook in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do
    # shellcheck source=/dev/null
    [ ! -f "$hook" ] || source "$hook"
done
