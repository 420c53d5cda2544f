# shellcheck shell=bash
# The workers meet at a port on the first node. It follows from the job's ID, and moves on if it is in use.
rendezvous_port=$((12000 + SLURM_JOB_ID % 5000))
while grep -qs ":$(printf %04X $rendezvous_port) " /proc/net/tcp /proc/net/tcp6; do
    rendezvous_port=$((rendezvous_port + 5000))
done
