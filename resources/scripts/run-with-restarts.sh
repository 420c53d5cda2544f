# shellcheck shell=bash
# Sends SIGUSR1 to this job's programs on this node that handle it, and prints their process IDs.
ask_for_checkpoint() {
    local process parent
    # A program that catches every signal, as shells do, does not know what this one means.
    handles() { (((0x0$(sed -n 's/^SigCgt:\s*//p' "$1/status" 2>/dev/null) & 0x2000200) == 0x200)); }
    start_of() { cat "$1/cmdline" "$1/environ" 2>/dev/null | cksum; }
    for process in /proc/[0-9]*; do
        [ -O "$process" ] || continue
        [ "$(grep -csxz -e "SLURM_JOB_ID=$SLURM_JOB_ID" -e "SLURMD_NODENAME=$SLURMD_NODENAME" "$process/environ")" = 2 ] || continue
        # srun would pass it on to programs that die of it, and Node.js would open its debugger.
        case $(readlink "$process/exe") in */srun | */node) continue ;; esac
        # A fork, such as a data loader's worker, only inherits its parent's handler.
        parent=/proc/$(sed -n 's/^PPid:\s*//p' "$process/status" 2>/dev/null)
        if handles "$parent" && [ "$(start_of "$parent")" = "$(start_of "$process")" ]; then continue; fi
        if handles "$process" && kill -USR1 "${process#/proc/}"; then echo "${process#/proc/}"; fi
    done
}

# Usage: run_with_restarts MOST_RESTARTS SECONDS_TO_SAVE COMMAND...
run_with_restarts() {
    (
        trap 'wait; exit 0' USR2
        "${@:3}"
    ) &
    local program=$! most_restarts=$1 seconds_to_save=$2 is_late='' status=0 asked deadline
    trap 'is_late=1' USR1
    wait $program || status=$?
    [ -n "$is_late" ] || return $status

    trap '' USR1
    deadline=$((SECONDS + seconds_to_save))
    echo "The time limit is near. Asking the program to save a checkpoint and exit."
    # The work is paused meanwhile. Once a program has been asked to exit early, the lines after it must not run.
    kill -STOP $program 2>/dev/null || true
    if ((SLURM_JOB_NUM_NODES > 1)); then
        asked=$(SLURM_OVERLAP=1 srun --immediate=30 --gres=none --mem=0 --ntasks="$SLURM_JOB_NUM_NODES" --ntasks-per-node=1 \
            /bin/bash -c "$(declare -f ask_for_checkpoint); ask_for_checkpoint" || ask_for_checkpoint) || true
    else
        asked=$(ask_for_checkpoint) || true
    fi
    [ -z "$asked" ] || kill -USR2 $program 2>/dev/null || true
    kill -CONT $program 2>/dev/null || true
    while kill -0 $program 2>/dev/null && ((SECONDS < deadline)); do sleep 1; done
    if [ -z "$asked" ] && ! kill -0 $program 2>/dev/null; then
        wait $program # It finished by itself
    elif ((${SLURM_RESTART_COUNT:-0} < most_restarts)); then
        echo "Going back in the queue: restart $((${SLURM_RESTART_COUNT:-0} + 1)) of $most_restarts."
        scontrol requeue "${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}"
    else
        echo "The job is out of time, and has no restarts left." >&2
        return 1
    fi
}
