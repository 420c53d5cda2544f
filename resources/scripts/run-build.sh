# Runs the script in this build's folder, shows that it is alive, and stops it when a file called "cancel" appears.
# Files are used for all this because the user may come back on another login node. It follows use-secrets.sh.
# shellcheck shell=bash

is_the_running_build() { [ ../running -ef . ]; }

finish() {
    local status=$?
    forget_secrets
    rm -f secrets
    if is_the_running_build; then mv -T ../running "ended-$status"; fi
}

# Slurm may start a job again after its build was given up.
is_the_running_build || exit
trap finish EXIT
trap 'exit 143' HUP INT TERM
if [ -e secrets ]; then use_secrets <secrets 2>>log && rm secrets || exit; fi

set -m
bash script >>log 2>&1 </dev/null &
build=$!
set +m
trap 'kill -TERM -- "-$build"' HUP INT TERM

while kill -0 "$build" 2>/dev/null; do
    if [ -e cancel ]; then
        rm -f cancel
        kill -TERM -- "-$build"
    fi
    ((++beats % 10 != 1)) || touch -c .
    sleep 1
done
wait "$build"
