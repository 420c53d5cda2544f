# Says how busy this host is.
# Usage: host-load SDK_FOLDER VIPU_HOST PROBE...      It follows accelerators.sh.
# shellcheck shell=bash disable=SC2154  # read_accelerators sets $report

export LC_ALL=C
printf '@@ uptime\n%s\n' "$(cat /proc/loadavg 2>/dev/null || sysctl -n vm.loadavg)"
printf '@@ cpus\n%s\n' "$(getconf _NPROCESSORS_ONLN)"
printf '@@ memory\n%s\n' "$(grep -s MemTotal /proc/meminfo)"
printf '@@ who\n%s\n' "$(who 2>/dev/null)"
find_graphcore "$1" "$2"
read_accelerators "${@:3}"
printf '%s' "$report"
