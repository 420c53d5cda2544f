# shellcheck shell=bash disable=SC2154
unset POPLAR_SDK_ENABLED # Or an SDK that is enabled already would stay
scripts=("$sdk/enable")
[ -f "$sdk/enable" ] || scripts=("$sdk"/poplar-*/enable.sh "$sdk"/popart-*/enable.sh)
[ -f "${scripts[0]}" ] || { echo "$sdk is not a Poplar SDK: it has no enable script." >&2; exit 1; }
for script in "${scripts[@]}"; do
    # shellcheck source=/dev/null
    [ ! -f "$script" ] || source "$script" || true # Their status is only that of their last line
done
