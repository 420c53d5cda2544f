# shellcheck shell=bash disable=SC2154  # tests/packages/installed sets $here
# The computers that the packages run on, each a root under /hosts. Their one user is lena.

lena=5000
tracer=()
shared=/tmp/shared
lena_entry="lena:x:$lena:$lena::/tmp/shared/lena:/bin/sh"

# Like a visualisation node, the old host knows its users and the login node only through LDAP.
start_directory() {
    mkdir /run/ldap /run/nslcd
    slapadd -f "$here/config/slapd.conf" -l "$here/config/directory.ldif"
    slapd -f "$here/config/slapd.conf" -h ldap://127.0.0.1
    printf 'uri ldap://127.0.0.1\nbase o=test\n' >/etc/nslcd.conf
    nslcd 2>/var/log/nslcd.log
}

# make_host NAME: joins its read-only folders with an /etc of its own, and this machine's /tmp and network.
make_host() {
    local root=/run/hosts/$1 folder
    mkdir -p "$root"/{dev,proc,tmp,var,run/nslcd}
    ln -s /run "$root/var/run"
    for folder in usr bin sbin lib lib64; do
        [ -e "/hosts/$1/$folder" ] || continue
        mkdir "$root/$folder"
        # A root's /bin may be a link into its /usr.
        mount --bind "$(realpath "/hosts/$1/$folder")" "$root/$folder"
    done
    cp -a "/hosts/$1/etc" "$root" 2>/dev/null || mkdir "$root/etc"
    for folder in dev proc tmp run/nslcd; do mount --rbind "/$folder" "$root/$folder"; done
    rm -f "$root"/etc/{hosts,resolv.conf}
    if [ "$1" = old ]; then
        printf '%s: files ldap\n' passwd group hosts >"$root/etc/nsswitch.conf"
    else
        echo "$lena_entry" >>"$root/etc/passwd"
        echo "127.0.0.1 localhost cluster.test" >"$root/etc/hosts"
    fi
}

make_lena() {
    install -d -m 1777 $shared
    install -d -m 700 $shared/lena $shared/lena/{.ssh,run}
    cp /run/cluster/keys/ed25519 $shared/lena/.ssh/id_ed25519
    cp /etc/ssh/ssh_known_hosts_cluster $shared/lena/.ssh/known_hosts
    chown -R $lena:$lena $shared/lena
}

# as_lena HOST [VARIABLE=VALUE...] COMMAND...
as_lena() {
    timeout 120 "${tracer[@]}" chroot --userspec=$lena:$lena "/run/hosts/$1" \
        /usr/bin/env -i HOME=$shared/lena PATH=/usr/bin:/bin LANG=C.UTF-8 XDG_RUNTIME_DIR=$shared/lena/run "${@:2}"
}

# with_an_old_kernel COMMAND...: as_lena's programs are refused the calls that glibc and Qt try, and that RHEL 7 lacks.
with_an_old_kernel() {
    local calls=clone3,close_range,copy_file_range,faccessat2,pidfd_open,renameat2,rseq,statx
    local tracer=(strace --follow-forks --output=/var/log/strace.log "--trace=$calls" "--inject=$calls:error=ENOSYS")
    "$@"
    grep -q 'statx.*INJECTED' /var/log/strace.log
}
