# shellcheck shell=bash disable=SC2154  # host.sh sets the folders
# The build root: a Debian 13 tree in the cache folder, which gives an older host Qt 6.8 and KF6.

build_root=$cache_dir/trixie
root_options=(--architectures="$(dpkg --print-architecture 2>/dev/null || true)")

# debian_mirror LABEL: the host's own mirror of that archive, if it has one.
debian_mirror() {
    # shellcheck disable=SC2016  # apt expands these
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Label: $1" | head -n 1
}

# apt_sources SUITE: one to a line. With none, mmdebstrap picks Debian's own servers.
apt_sources() {
    local mirror security
    mirror=$(debian_mirror Debian) security=$(debian_mirror Debian-Security)
    [ -n "$mirror" ] || return 0
    echo "deb $mirror $1 main"
    # A bundle carries Debian 13's glibc and OpenSSL, so it needs their fixes.
    [ "$1" != trixie ] || [ -z "$security" ] || echo "deb $security $1-security main"
}

# make_root FOLDER SUITE MMDEBSTRAP_OPTION...
make_root() {
    local folder=$1 suite=$2 sources
    shift 2
    [ -n "$(debian_mirror Debian)" ] || quietly as_root sh -c 'apt-get update || true'
    sources=$(apt_sources "$suite")
    as_root rm -rf --one-file-system "$folder.partial" "$folder"
    # Its own mount namespace, so that an interruption leaves nothing mounted.
    quietly as_root unshare --mount mmdebstrap --variant=apt --dpkgopt=force-unsafe-io \
        --dpkgopt='path-exclude=/usr/share/locale/*' "$@" "$suite" "$folder.partial" ${sources:+"$sources"}
    as_root mv "$folder.partial" "$folder"
}

make_build_root() {
    say "making a Debian 13 build root in $build_root (about 100 s and 1 GB)"
    make_root "$build_root" trixie "${root_options[@]}" --include="$(IFS=,; echo "$*")" \
        --dpkgopt='path-exclude=/usr/share/man/*'
}

install_in_build_root() {
    install_on_host mmdebstrap bubblewrap debian-archive-keyring
    [ -d "$build_root" ] || make_build_root "$@"
    local missing
    read -ra missing <<<"$(missing_packages "$build_root" "$@" | xargs)"
    [ ${#missing[@]} -gt 0 ] || return 0
    say "installing into the build root: ${missing[*]}"
    # Tells packages not to start their servers.
    printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin "$build_root/usr/sbin/policy-rc.d"
    quietly as_root bwrap --bind "$build_root" / --dev /dev --proc /proc --perms 1777 --tmpfs /tmp \
        --ro-bind-try /etc/resolv.conf /etc/resolv.conf --ro-bind-try /etc/hosts /etc/hosts \
        --ro-bind "$source_dir/packaging/lib/install-packages" /tmp/install-packages \
        --cap-add ALL --unshare-pid --die-with-parent --setenv PATH /usr/sbin:/usr/bin --setenv LC_ALL C.UTF-8 \
        /tmp/install-packages "${missing[@]}"
}

# install_lists_in_build_root NAME...
install_lists_in_build_root() {
    local packages
    read -ra packages <<<"$(package_list "$@")"
    install_in_build_root "${packages[@]}"
}

# Changes to a build root of its own for the architecture last described, since not all its libraries can lie beside ours.
use_cross_root() {
    build_root=$cache_dir/trixie-$debian_arch
    root_options=(--architectures="amd64,$debian_arch")
    local tools libraries
    read -ra tools <<<"$(package_list program packaging)"
    read -ra libraries <<<"$(package_list libraries)"
    install_in_build_root "${tools[@]}" "${libraries[@]/%/:$debian_arch}" "g++-$triplet" qt6-base-dev qemu-user
}

# Sets `sandbox` to the bwrap command that enters the build root. The sources are always at /src there, so ccache
# and the lint cache serve every checkout, wherever it lies.
prepare_sandbox() {
    mkdir -p "$cache_dir/work"
    sandbox=(bwrap --ro-bind "$build_root/usr" /usr --ro-bind "$build_root/etc" /etc --ro-bind "$build_root/var" /var
        --symlink usr/bin /bin --symlink usr/sbin /sbin --symlink usr/lib /lib --symlink usr/lib64 /lib64
        --dev /dev --proc /proc --perms 1777 --tmpfs /tmp --tmpfs /run
        --bind "$source_dir" /src --bind "$cache_dir/work" /cache --chdir /src
        --unshare-pid --unshare-net --unshare-uts --unshare-ipc --die-with-parent --clearenv
        --setenv PATH /usr/local/bin:/usr/sbin:/usr/bin --setenv HOME /tmp --setenv LANG C.UTF-8
        --setenv TERM "${TERM:-dumb}" --setenv CCACHE_DIR /cache/ccache --setenv CCACHE_TEMPDIR /cache/ccache/tmp)
}

in_build_root() {
    prepare_sandbox
    "${sandbox[@]}" "$@"
}

# The test cluster adds users and switches to them, which takes real root.
in_build_root_as_root() {
    prepare_sandbox
    if [ -n "${CLOISTER_SAMPLES:-}" ]; then
        sandbox+=(--ro-bind "$CLOISTER_SAMPLES" /samples --setenv CLOISTER_SAMPLES /samples)
    fi
    as_root "${sandbox[@]}" --cap-add ALL "$@"
}

# Makes build/cloister run that preset's program on the host itself.
link_bundled_program() {
    in_build_root packaging/linux/collect "build/$1/cloister" "build/$1/bundle" "$(uname -m)" </dev/null
    ln -sfn "$1/bundle/bin/cloister" "$build_dir/cloister"
}
