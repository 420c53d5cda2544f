# Lists an environment's packages from their records, which works whatever its architecture.
# Usage: list-packages PREFIX
# shellcheck shell=bash

shopt -s nullglob
cd -- "$1" || exit
echo '@@ conda'
for record in conda-meta/*.json; do basename -- "$record" .json; done
echo '@@ pip'
grep -lx -e pip -e uv /dev/null lib/python3*/site-packages/*.dist-info/INSTALLER | sed 's|\.dist-info/INSTALLER$||; s|.*/||'
echo '@@ history'
grep -E '^# (create|install|update) specs:' conda-meta/history
exit 0
