# Cloister's GPU monitor: reads this node's GPUs whenever "sample" arrives on standard input.
# Usage: gpu-monitor step|all|INDICES JOB NVIDIA_SMI_ARGUMENT...
# shellcheck shell=bash
#
# Prints "gpu NODE IDS LISTED ROW" for each line of nvidia-smi, then "end NODE", parted by tabs. IDS are the GPUs that
# belong to the job and LISTED is how many nvidia-smi can see, which is more where there are no device cgroups.

ids=$1 job=$2
shift 2
node=${SLURMD_NODENAME:-$(uname -n)}

if ! command -v nvidia-smi >/dev/null; then
    echo "nvidia-smi is not installed on $node" >&2
    exit 1
fi

if [ "$ids" = step ]; then
    ids=${SLURM_STEP_GPUS:-${SLURM_JOB_GPUS:-${CUDA_VISIBLE_DEVICES:-none}}}
    # Slurm numbers MIG slices, not cards, so find the cards that hold the job's slices.
    if [[ ${CUDA_VISIBLE_DEVICES:-} == MIG-* ]]; then
        ids=$(nvidia-smi -L | awk -v mine="$CUDA_VISIBLE_DEVICES" '
            { uuid = $NF; sub(/\)$/, "", uuid) }
            /^GPU/ { card = uuid }
            /^ +MIG/ && index(mine, uuid) && !seen[card]++ { printf "%s,", card }')
    fi
elif [ "$ids" != all ] && other=$(grep -o -m 1 '/job_[0-9]*' /proc/self/cgroup) && [ "${other##*_}" != "$job" ]; then
    echo "SSH to $node leads into job ${other##*_}, whose GPUs are not this job's" >&2
    exit 1
fi

# A step outlives a killed client and a cut link sends no end of file, so it ends after 20 s without a line.
while IFS= read -r -t 20 request; do
    [ "$request" = sample ] || continue
    rows=$(nvidia-smi "$@" 2>&1 </dev/null)
    listed=$(grep -c -e '^[0-9]' -e '^Unable to determine' <<<"$rows")
    while IFS= read -r row; do
        printf 'gpu\t%s\t%s\t%s\t%s\n' "$node" "$ids" "$listed" "$row"
    done <<<"$rows"
    printf 'end\t%s\n' "$node"
done
