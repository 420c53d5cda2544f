# Cloister's monitor: reads this node's accelerators whenever "sample" arrives on standard input.
# Usage: gpu-monitor step|all|INDICES JOB SDK_FOLDER VIPU_HOST PROBE...      It follows accelerators.sh.
# shellcheck shell=bash disable=SC2154  # read_accelerators sets $report
#
# A round is the sections of read_accelerators. For a job, a section "@@ job" of NAME=VALUE lines comes first, with the
# variables that say which devices are its own. srun mixes the nodes' lines and cuts long ones, so the round is sent as
#     part NODE TEXT      the start of a long line
#     line NODE TEXT      a line, or the rest of one
#     end NODE            after the last line
# with tabs between the fields.

ids=$1 job=$2
node=${SLURMD_NODENAME:-$HOSTNAME}
if [[ $* == *graphcore* ]]; then find_graphcore "$3" "$4"; fi
shift 4

scope=
if [ "$ids" = step ]; then
    for name in $(compgen -e); do
        case $name in *_VISIBLE_* | SLURM_STEP_GPUS | SLURM_JOB_GPUS) scope+=$name=${!name}$'\n' ;; esac
    done
elif [ "$ids" != all ]; then
    if other=$(grep -o -m 1 '/job_[0-9]*' /proc/self/cgroup) && [ "${other##*_}" != "$job" ]; then
        echo "SSH to $node leads into job ${other##*_}, whose devices are not this job's" >&2
        exit 1
    fi
    scope=SLURM_STEP_GPUS=$ids$'\n'
fi
if [ "$ids" != all ]; then scope=$'@@ job\n'USER=$USER$'\n'$scope; fi

# A step outlives a killed client and a cut link sends no end of file, so it ends after 20 s without a line.
while IFS= read -r -t 20 request; do
    [ "$request" = sample ] || continue
    read_accelerators "$@"
    printf '%s' "$scope$report" | while IFS= read -r line; do
        while [ ${#line} -gt 800 ]; do
            printf 'part\t%s\t%s\n' "$node" "${line:0:800}"
            line=${line:800}
        done
        printf 'line\t%s\t%s\n' "$node" "$line"
    done
    printf 'end\t%s\n' "$node"
done
