# Runs the script in this folder, shows that it is alive, and stops it when a file called "cancel" appears.
# Files are used for all this because the user may come back on another login node.
# shellcheck shell=bash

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
    ((++beats % 10 != 1)) || touch -c running
    sleep 1
done
wait "$build"
mv running "ended-$?"
