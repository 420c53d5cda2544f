name: Prepare Linux
description: Lets bwrap make namespaces, and brings back the compiler's and the linter's caches.

runs:
  using: composite
  steps:
    # Ubuntu 24.04 forbids them to ordinary users.
    - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      shell: bash
    - uses: actions/cache@v4
      with:
        path: |
          ~/.cache/cloister-build/work/ccache
          ~/.cache/cloister-build/work/passed
        key: ${{ github.job }}-${{ strategy.job-index }}-${{ github.sha }}
        restore-keys: ${{ github.job }}-${{ strategy.job-index }}-
