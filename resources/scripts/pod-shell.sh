# Starts the best shell that a container has.
# shellcheck shell=sh

command -v bash >/dev/null && exec bash
exec sh
