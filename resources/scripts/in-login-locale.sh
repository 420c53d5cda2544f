# Runs a program in the locale of the user's login, which the dispatcher has set aside. A job inherits it from sbatch.
# Usage: bash -c THIS_TEXT PROGRAM ARGUMENT...
# shellcheck shell=bash

unset LANG LC_CTYPE
eval "$CLOISTER_LOGIN_LOCALE" 2>/dev/null
unset CLOISTER_LOGIN_LOCALE
exec "$0" "$@"
