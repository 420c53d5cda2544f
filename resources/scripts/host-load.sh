# Says how busy this host is.
# Usage: host-load NVIDIA_SMI_ARGUMENT...
# shellcheck shell=bash

export LC_ALL=C
printf '@@ uptime\n%s\n' "$(cat /proc/loadavg 2>/dev/null || sysctl -n vm.loadavg)"
printf '@@ cpus\n%s\n' "$(getconf _NPROCESSORS_ONLN)"
printf '@@ who\n%s\n' "$(who 2>/dev/null)"
if command -v nvidia-smi >/dev/null; then printf '@@ gpus\n%s\n' "$(nvidia-smi "$@" 2>&1)"; fi
