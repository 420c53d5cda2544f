# shellcheck shell=bash disable=SC2154  # machine.sh sets $state
# One user for each way of logging in. config/sshd_config says who must use which.

add_user() {
    local name=$1 shell=$2
    useradd --create-home --base-dir /users --shell "$shell" --groups alpha --password "$password_hash" --no-log-init "$name"
    install -d -m 700 -o "$name" "/users/$name/.ssh"
    cat "$state"/keys/{ed25519,rsa,ecdsa,locked}.pub >"/users/$name/.ssh/authorized_keys"
    # For going on from the login node to others.
    install -m 600 -o "$name" "$state/keys/ed25519" "/users/$name/.ssh/id_ed25519"
}

make_users() {
    mkdir "$state/keys"
    local kind name password_hash
    for kind in ed25519 ecdsa; do
        ssh-keygen -q -t $kind -N '' -f "$state/keys/$kind"
        ssh-keygen -q -t $kind -N '' -f "$state/keys/host_$kind"
    done
    ssh-keygen -q -t rsa -b 2048 -N '' -f "$state/keys/rsa"
    ssh-keygen -q -t ed25519 -a 1 -N 'open sesame' -f "$state/keys/locked"
    ssh-keygen -q -t ed25519 -N '' -f "$state/keys/stranger"
    echo "* $(cat "$state/keys/host_ed25519.pub")" >/etc/ssh/ssh_known_hosts_cluster

    password_hash=$(openssl passwd -6 'correct horse')
    groupadd alpha
    chgrp alpha /projects/alpha /nobackup/projects/alpha
    chmod 2770 /nobackup/projects/alpha
    for name in ada bob pat otto kim max olga; do add_user $name /bin/bash; done
    add_user tess /usr/bin/tcsh
    add_user zed /usr/bin/zsh
    add_user finn /usr/bin/fish
    for name in ada olga; do
        echo "UserKnownHostsFile /etc/ssh/ssh_known_hosts_cluster" >/users/$name/.ssh/config
    done

    # shellcheck disable=SC2016  # for the users' shells to expand
    {
        echo 'setenv PATH /opt/site/bin:/opt/slurm/bin:$PATH; echo Hello from csh' >/users/tess/.login
        echo 'PATH=/opt/site/bin:/opt/slurm/bin:$PATH; echo Hello from zsh' >/users/zed/.zprofile
        install -d -o finn /users/finn/.config /users/finn/.config/fish
        echo 'status is-login; and set -x PATH /opt/site/bin /opt/slurm/bin $PATH' >/users/finn/.config/fish/config.fish
    }

    # Counter-based codes from a known secret: the first is 328482.
    echo "HOTP otto - 00" >/etc/users.oath
    chmod 600 /etc/users.oath
    cp "$here/config/pam-sshd" /etc/pam.d/sshd
}
