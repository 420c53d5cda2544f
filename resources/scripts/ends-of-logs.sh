# Prints the last bytes of each log that exists, after a line "==> PATH <==". The paths are the lines of standard input.
# Usage: ends-of-logs
# shellcheck shell=bash
xargs -d '\n' -r tail -v -c 400 -- 2>/dev/null
exit 0
