# shellcheck shell=bash disable=SC2015,SC2154
step "Trying popc"
popc=$(command -v popc) && [[ $(realpath -- "$popc") == "$(realpath -- "$sdk")"/* ]] ||
    fail "Enabling $sdk does not put its popc on the PATH."
popc --version || fail "popc does not run here. The SDK may be for another operating system."

step "Trying poprun"
said=$(timeout 300 poprun --num-instances 2 --num-replicas 2 --offline-mode=1 echo "Hello world!" 2>&1 9>&-)
status=$?
echo "$said"
[ $status = 0 ] || fail "poprun failed with exit status $status."
greetings=$(grep -vw echo <<<"$said" | grep -oF "Hello world!" | wc -l)
[ "$greetings" = 2 ] || fail "poprun should print its greeting 2 times, and printed it $greetings."
