# Reads accelerators through their vendors' own tools.
# Cloister puts this in front of the scripts that do so, after sdk-folders.sh. It needs nothing but bash 3.2 and those tools.
# shellcheck shell=bash
#
# A PROBE is one argument, "VENDOR WHEN SECTION PROGRAM ARGUMENT...", and comes from app/tools/accelerators.
# It is skipped where PROGRAM is missing. WHEN is "each" time, "once", or "else" for when the vendor's others failed.

# gc-monitor crashes where no partition is active, and must leave no core file.
ulimit -c 0

# Of several, the newest. $sdk_folder is a pattern.
enable_poplar_sdk() {
    local place places=() sdk version file script
    while IFS= read -r place; do places+=("$place"); done < <(compgen -G "$sdk_folder")
    script=$(list_sdk_folders "${places[@]}" | while IFS= read -r sdk; do
        version=${sdk##*/} version=${version#poplar_sdk-*-}
        [[ $version == [0-9]* ]] || version=0
        for file in "$sdk"/poplar-*/enable.sh "$sdk/enable"; do
            if [ -f "$file" ]; then printf '%s\t%s\n' "$version" "$file"; fi
        done
    done | sort -s -r -V -t $'\t' -k 1,1 | head -n 1 | cut -f 2-)
    [ -n "$script" ] || return
    unset POPLAR_SDK_ENABLED
    # shellcheck disable=SC1090
    . "$script" >/dev/null 2>&1 </dev/null
}

# find_graphcore SDK_FOLDER VIPU_HOST: defines the programs of Graphcore's probes, where its tools can be had.
# shellcheck disable=SC2317  # probes call them by name
find_graphcore() {
    local sdk_folder=$1
    # For this script alone: exported in a login shell, it can upset PopTorch jobs.
    if [ -n "$2" ]; then export IPUOF_VIPU_API_HOST=${IPUOF_VIPU_API_HOST:-$2}; fi
    command -v gc-info >/dev/null || command -v gc-monitor >/dev/null || enable_poplar_sdk

    if command -v gc-info >/dev/null; then
        ipu_devices() {
            local list line id ids=() row='^ *-\+- Id: *\[([0-9]+)\].*\[(Fabric|PCIe)\]'
            list=$(gc-info -l 2>&1)
            while IFS= read -r line; do
                if [[ $line =~ $row ]]; then ids+=("${BASH_REMATCH[1]}"); fi
            done < <(printf '%s\n' "$list")
            if [ ${#ids[@]} = 0 ]; then
                printf '%s\n' "$list"
                return 1
            fi
            # One call for each IPU is too slow on a large POD.
            if [ ${#ids[@]} -gt 16 ] && gc-inventory -2 2>/dev/null; then return; fi
            for id in "${ids[@]}"; do gc-info -d "$id" --device-info; done
            return 0 # One faulty IPU must not keep gc-monitor from the others
        }
    fi
    if command -v gc-monitor >/dev/null; then
        ipu_table() {
            if ! command -v gc-info >/dev/null || [ "$answered" = graphcore ]; then gc-monitor; fi
        }
    fi
}

# Says who owns the processes of a table whose lines start with "PID,".
list_owners() {
    local line pids=
    while IFS= read -r line; do
        if [[ $line =~ ^([0-9]+), ]]; then pids+=,${BASH_REMATCH[1]}; fi
    done < <(printf '%s\n' "$1")
    if [ -n "$pids" ]; then ps -o pid=,user:32= -p "${pids#,}" 2>/dev/null; fi
}

# read_accelerators PROBE...: sets $report to a section "@@ VENDOR SECTION" for each probe that ran.
kept=()
read_accelerators() {
    local probe words text number=0 answered=
    report=
    for probe; do
        number=$((number + 1))
        read -r -a words < <(printf '%s\n' "$probe")
        command -v "${words[3]}" >/dev/null || continue
        if [ "${words[1]}" = else ] && [ "$answered" = "${words[0]}" ]; then continue; fi
        text=${kept[number]:-}
        if [ -z "$text" ] && text=$({ "${words[@]:3}"; } 2>&1 </dev/null); then
            if [ "${words[1]}" = once ]; then kept[number]=$text; else answered=${words[0]}; fi
        fi
        report+="@@ ${words[0]} ${words[2]}"$'\n'$text$'\n'
        if [ "${words[2]}" = processes ]; then report+="@@ ${words[0]} owners"$'\n'$(list_owners "$text")$'\n'; fi
    done
}
