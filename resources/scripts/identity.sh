# Says who and where the user is. It touches no file system that could hang.
# shellcheck shell=bash

printf '@@ user\n%s\n' "$(id -un)"
printf '@@ home\n%s\n' "$HOME"
printf '@@ groups\n%s\n' "$(id -Gn 2>/dev/null)"
printf '@@ host\n%s\n' "$(uname -n)"
printf '@@ arch\n%s\n' "$(uname -m)"
printf '@@ scratch\n%s\n%s\n' "${SCRATCH:-}" "${WORK:-}"
if command -v nvidia-smi >/dev/null; then echo '@@ nvidia-smi'; fi
if command -v scontrol >/dev/null; then printf '@@ slurm\n%s\n' "$(scontrol --version 2>/dev/null)"; fi
