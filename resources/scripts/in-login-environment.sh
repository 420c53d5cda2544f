# Runs a command in the dispatcher's environment, which saves starting the login shell again.
# Usage: in-login-environment DISPATCHER_PID COMMAND_LINE
# shellcheck shell=bash

if [ ! -r "/proc/$1/environ" ]; then
    exec bash -l -c "$2"
fi

while IFS= read -r -d '' entry; do
    name=${entry%%=*}
    case $name in
    TERM | COLORTERM | SSH_TTY | DISPLAY | PWD | SHLVL | _) ;;
    BASH_FUNC_*)
        # An exported function, such as `module`.
        name=${name#BASH_FUNC_}
        name=${name%??}
        eval "$name ${entry#*=}" && export -f "${name?}"
        ;;
    *) export "${entry?}" 2>/dev/null ;;
    esac
done <"/proc/$1/environ"
eval "$2"
