# ssh's SSH_ASKPASS: passes a prompt to Cloister and its answer back, through two pipes beside this script.
# shellcheck shell=sh

folder=${0%/*}
kind=${SSH_ASKPASS_PROMPT:-}
# If this ended without an answer, ssh would send an empty password. So it waits until ssh-master.sh has ended ssh.
trap '' TERM
printf '%s\0%s\0' "$kind" "$1" >"$folder/prompts"
[ "$kind" = none ] && exit
IFS= read -r answer <"$folder/answers" || exec sleep 600
printf '%s\n' "$answer"
