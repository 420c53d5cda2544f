# Measures one storage area with df, and with the quota tool that suits its file system.
# Usage: probe-storage PATH auto|lfs|quota|df
# shellcheck shell=bash

path=$1 tool=$2
export LC_ALL=C
unset BLOCK_SIZE DF_BLOCK_SIZE
exec </dev/null

# Only GNU's df names the type.
blocks=$(df -P -k -T -- "$path" 2>/dev/null || df -P -k -- "$path") || exit
printf '@@ df\n%s\n@@ inodes\n' "$blocks"
df -P -i -- "$path" 2>/dev/null

if [ "$tool" = auto ]; then
    case $(awk 'NR == 2 { print $2 }' <<<"$blocks") in
    lustre) tool=lfs ;;
    nfs* | ext[234] | xfs) tool=quota ;;
    esac
    command -v "$tool" >/dev/null || tool="df"
fi

# Both tools may exit non-zero with a good answer, as when over quota.
case $tool in
lfs)
    echo '@@ lfs user'
    lfs quota -u "$(id -un)" "$path" 2>&1
    group=$(stat -L -c %G -- "$path")
    id -Gn | tr ' ' '\n' | grep -qxF -- "$group" || group=$(id -gn)
    echo '@@ lfs group'
    lfs quota -g "$group" "$path" 2>&1
    read -r project _ < <(lfs project -d "$path" 2>/dev/null)
    if [[ $project =~ ^[1-9][0-9]*$ ]]; then
        echo '@@ lfs project'
        lfs quota -p "$project" "$path" 2>&1
    fi
    ;;
quota)
    echo '@@ quota'
    quota -w -p -u -g 2>&1
    ;;
esac
exit 0
