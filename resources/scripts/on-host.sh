# Runs a command on another of the cluster's hosts, trying once and never prompting.
# Usage: on-host HOST PROGRAM ARGUMENT...
# shellcheck shell=bash

host=$1
shift
# The user's shell there may be csh or fish, which quote differently. All read base64 alike.
# It is no login shell, so it is lent this one's PATH. Its start-up files may still set a locale.
# shellcheck disable=SC2016
encoded=$({ printf 'export LC_ALL=C; PATH=$PATH:%q; ' "$PATH" && printf '%q ' exec "$@"; } | base64 | tr -d '\n')
exec ssh -T -x -o BatchMode=yes -o ConnectTimeout=10 -o ConnectionAttempts=1 -o LogLevel=ERROR -- "$host" \
    "exec bash --norc -c 'eval \"\$(echo $encoded | base64 -d)\"'"
