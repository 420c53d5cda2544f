# Prints the command that submitted a batch job, then its script, which accounting keeps only at some sites.
# Usage: batch-script JOB
# shellcheck shell=bash

printf 'submitted by: %s\n' "$(sacct -X -n -P -j "$1" -o SubmitLine 2>/dev/null | head -n 1)"
scontrol write batch_script "$1" - 2>/dev/null | grep -v '^job script retrieval failed' || sacct --batch-script -j "$1"
