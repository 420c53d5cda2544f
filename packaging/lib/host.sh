# shellcheck shell=bash
# The machine that the set-up scripts run on: its folders, its privileges and its packages.

# shellcheck source=packaging/lib/project.sh
. "$(dirname "${BASH_SOURCE[0]}")/project.sh"
build_dir=$source_dir/build
cache_dir=${CLOISTER_BUILD_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/cloister-build}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo -- "$@"
    else
        die "this step needs root and there is no sudo: $1"
    fi
}

# Runs a step with its output in a log, which is shown only when the step fails.
quietly() {
    local log=$cache_dir/last-step.log
    "$@" >"$log" 2>&1 </dev/null && return
    tail -n 40 "$log" >&2
    die "that step failed; its whole output is in $log"
}

# Two set-ups at once would corrupt the build root, so the second waits.
lock_set_up() {
    mkdir -p "$cache_dir" "$build_dir"
    exec 9>"$cache_dir/lock"
    flock --nonblock 9 && return
    say "waiting for another set-up to finish"
    flock 9
}

unlock_set_up() { exec 9>&-; }

host_is_recent_debian() {
    local id version
    # shellcheck source=/dev/null
    read -r id version < <(. /etc/os-release && echo "$ID ${VERSION_ID:-99}")
    [ "$id" = debian ] && [ "$version" -ge 13 ]
}

# package_list NAME...: the packages in those files of packaging/packages, on one line.
package_list() {
    local name
    for name; do grep -v '^#' "$source_dir/packaging/packages/$name.txt"; done | xargs
}

# missing_packages ROOT PACKAGE[:ARCH]...: those that are not fully installed under ROOT.
missing_packages() {
    local root=$1
    shift
    comm -23 <(printf '%s\n' "$@" | sort -u) <(
        dpkg-query --admindir="$root/var/lib/dpkg" --show \
            --showformat='${db:Status-Status} ${Package}\n${db:Status-Status} ${Package}:${Architecture}\n' |
            sed -n 's/^installed //p' | sort -u
    )
}

install_on_host() {
    command -v apt-get >/dev/null ||
        die "automatic set-up needs Debian or Ubuntu; docs/contributing/building.md shows how to build elsewhere"
    local missing
    read -ra missing <<<"$(missing_packages "" "$@" | xargs)"
    [ ${#missing[@]} -gt 0 ] || return 0
    say "installing ${missing[*]}"
    as_root true
    quietly as_root "$source_dir/packaging/lib/install-packages" "${missing[@]}"
}
