# Starts the user's login shell and leaves it reading commands from standard input.
# shellcheck shell=bash

# csh takes -l only as its sole argument. fish would read all of its input before running any, so it hands over to sh.
case ${SHELL:-} in
*csh) exec "$SHELL" -l ;;
*) exec "${SHELL:-/bin/sh}" -l -c 'exec /bin/sh' ;;
esac
