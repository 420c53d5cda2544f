# shellcheck shell=bash disable=SC2154  # The settings are written above this text.

kernel=${JUPYTER_DATA_DIR:-${XDG_DATA_HOME:-$HOME/.local/share}/jupyter}/kernels/$kernel_name
mkdir -p -- "$kernel" && printf '%s\n' "$description" >"$kernel/kernel.json"
