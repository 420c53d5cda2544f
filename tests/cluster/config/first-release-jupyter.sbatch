#!/bin/bash
#SBATCH --account=alpha
#SBATCH --partition=gpu
#SBATCH --job-name=jupyter
#SBATCH --time=02:00:00
#SBATCH --chdir=/nobackup/projects/alpha/ada
#SBATCH --comment=cloister-jupyter

jupyter=(jupyter)

# The token is made here and kept in a folder that only you can read, where Cloister looks for it.
export JUPYTER_RUNTIME_DIR=~/.cache/cloister/job-$SLURM_JOB_ID
export JUPYTER_TOKEN_FILE=$JUPYTER_RUNTIME_DIR/token
unset JUPYTER_TOKEN
trap 'rm -rf -- "$JUPYTER_RUNTIME_DIR"' EXIT
(
    umask 077
    rm -rf -- "$JUPYTER_RUNTIME_DIR"
    mkdir -p -- "$JUPYTER_RUNTIME_DIR" && od -An -N24 -tx1 /dev/urandom | tr -d ' \n' >"$JUPYTER_TOKEN_FILE"
) || exit
# An error in the log may quote a request.
[ ! -f /dev/stdout ] || chmod go= /dev/stdout

# If someone else has the port, Jupyter takes another.
"${jupyter[@]}" lab --no-browser --ip="${SLURMD_NODENAME:-$(uname -n)}" \
    --port=$((20000 + SLURM_JOB_ID % 10000)) --ServerApp.port_retries=100 --ServerApp.allow_remote_access=True
