# shellcheck shell=bash disable=SC2154,SC2034  # host.sh sets the folders, and make-formula reads the rest
# The libraries on macOS: Homebrew's, and KSyntaxHighlighting, which it lacks.

brew_tools="cmake ninja pkgconf extra-cmake-modules librsvg qttools cli11 nlohmann-json qcoro6 tl-expected"
brew_libraries="libarchive libssh2 libvncserver libvterm openssl@3 qtbase qtsvg yaml-cpp"
highlighting_url=https://download.kde.org/stable/frameworks/6.13/syntax-highlighting-6.13.0.tar.xz
highlighting_sha256=d6f19bb886d6e1c7251d813497f14ecc9dac413253764eb61a8f3a836806450d
highlighting_options="-DBUILD_TESTING=OFF -DKSYNTAXHIGHLIGHTING_USE_GUI=ON -DCMAKE_DISABLE_FIND_PACKAGE_Qt6Quick=ON -DKDE_INSTALL_USE_QT_SYS_PATHS=OFF"

build_highlighting() {
    local prefix=$1 work=$cache_dir/highlighting-build
    say "building KSyntaxHighlighting"
    rm -rf "$work" "$prefix"
    mkdir -p "$work"
    quietly curl --fail --location --output "$work/source.tar.xz" "$highlighting_url"
    [ "$(shasum -a 256 <"$work/source.tar.xz")" = "$highlighting_sha256  -" ] || die "$highlighting_url is not the pinned release"
    tar -xf "$work/source.tar.xz" -C "$work" --strip-components 1
    # shellcheck disable=SC2086  # a list of words
    quietly cmake -S "$work" -B "$work/build" -G Ninja -DCMAKE_BUILD_TYPE=Release "-DCMAKE_INSTALL_PREFIX=$prefix" $highlighting_options
    quietly cmake --build "$work/build" --target install
    cp -R "$work/LICENSES" "$prefix/licences"
    rm -rf "$work"
    touch "$prefix/complete"
}

# Installs what is missing, tells CMake where it is, and sets `brew_prefix` and `highlighting_prefix`.
set_up_homebrew() {
    command -v brew >/dev/null || die "on macOS this needs Homebrew: see https://brew.sh"
    brew_prefix=$(brew --prefix)
    mkdir -p "$cache_dir" "$build_dir"
    local formula
    for formula in $brew_tools $brew_libraries ccache; do
        [ -e "$brew_prefix/opt/$formula" ] || brew install "$formula" >&2
    done
    # Homebrew keeps libarchive out of its prefix, because macOS has an old one with no headers.
    export CMAKE_PREFIX_PATH=$brew_prefix:$brew_prefix/opt/libarchive PATH=$brew_prefix/bin:$PATH
    highlighting_prefix=$cache_dir/highlighting-$(uname -m)-${highlighting_sha256:0:8}
    [ -e "$highlighting_prefix/complete" ] || build_highlighting "$highlighting_prefix"
    CMAKE_PREFIX_PATH+=:$highlighting_prefix
}
