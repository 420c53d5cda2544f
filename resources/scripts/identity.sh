# Says who and where the user is. Where there is Slurm, it touches no file system but the home folder's.
# Usage: identity TOOL...      Of these vendors' tools, it names those that are installed. It follows sdk-folders.sh.
# shellcheck shell=bash

printf '@@ user\n%s\n' "$(id -un)"
printf '@@ home\n%s\n' "$HOME"
printf '@@ groups\n%s\n' "$(id -Gn 2>/dev/null)"
printf '@@ host\n%s\n' "$(uname -n)"
printf '@@ arch\n%s\n' "$(uname -m)"
printf '@@ scratch\n%s\n%s\n' "${SCRATCH:-}" "${WORK:-}"
# In hexadecimal, since it may be in any encoding. A folder that cannot be searched may hide one.
policy=/etc/cloister/policy.json
if [ -f $policy ] && [ -r $policy ]; then
    echo '@@ policy'
    od -An -v -tx1 -N 65537 $policy
elif [ -e $policy ] || [ -L $policy ] || { [ -d ${policy%/*} ] && [ ! -x ${policy%/*} ]; }; then
    echo '@@ unreadable-policy'
fi
for tool; do
    if command -v "$tool" >/dev/null; then echo "@@ $tool"; fi
done
# Graphcore's tools may be in an SDK that is not enabled.
if [ -n "${!IPUOF_*}" ] || [ -e /dev/ipu0 ] || [ -d ~/.ipuof.conf.d ]; then echo '@@ ipu-settings'; fi
if command -v scontrol >/dev/null; then
    printf '@@ slurm\n%s\n' "$(scontrol --version 2>/dev/null)"
elif [ -n "$(list_sdk_folders)" ]; then
    echo '@@ poplar-sdk'
fi
