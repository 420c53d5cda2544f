# Prints a batch job's script, which accounting keeps only at some sites.
# Usage: batch-script JOB
# shellcheck shell=bash

scontrol write batch_script "$1" - 2>/dev/null | grep -v '^job script retrieval failed' || sacct --batch-script -j "$1"
