# Says who and where the user is. It touches no file system that could hang.
# Usage: identity TOOL...      Of these vendors' tools, it names those that are installed.
# shellcheck shell=bash

printf '@@ user\n%s\n' "$(id -un)"
printf '@@ home\n%s\n' "$HOME"
printf '@@ groups\n%s\n' "$(id -Gn 2>/dev/null)"
printf '@@ host\n%s\n' "$(uname -n)"
printf '@@ arch\n%s\n' "$(uname -m)"
printf '@@ scratch\n%s\n%s\n' "${SCRATCH:-}" "${WORK:-}"
for tool; do
    if command -v "$tool" >/dev/null; then echo "@@ $tool"; fi
done
# Graphcore's tools may be in an SDK that is not enabled.
if [ -n "${!IPUOF_*}" ] || [ -e /dev/ipu0 ] || [ -d ~/.ipuof.conf.d ]; then echo '@@ ipu-settings'; fi
for sdk in {~,~/poplar,/opt,/opt/gc,/opt/graphcore}/poplar_sdk-*/; do
    if [ -d "$sdk" ]; then echo '@@ poplar-sdk'; fi
done
if command -v scontrol >/dev/null; then printf '@@ slurm\n%s\n' "$(scontrol --version 2>/dev/null)"; fi
