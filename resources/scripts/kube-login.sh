# Finds the user's own oc or kubectl, and who and where they are in a context.
# Usage: kube-login TOOL CONTEXT MORE_PATH      An empty TOOL or CONTEXT takes whichever there is.
# shellcheck shell=bash

tools=${1:-oc kubectl} context=$2

find_tool() {
    for tool in $tools; do command -v "$tool" >/dev/null && return; done
}

if ! find_tool; then
    # A login shell may reset the PATH that Cloister itself was started with.
    PATH=$PATH${3:+:$3}
    find_tool || { echo '@@ no-tool'; exit; }
    printf '@@ path\n%s\n' "$PATH"
fi
printf '@@ tool\n%s\n' "$tool"

# With no context, kubectl would try whatever listens on this host's port 8080.
contexts=$("$tool" config get-contexts --output=name) || exit
[ -n "$context" ] || context=$("$tool" config current-context 2>/dev/null)
if [ -z "$context" ] || ! grep -qxF -- "$context" <<<"$contexts"; then
    printf '@@ no-context\n%s\n' "$contexts"
    exit
fi
printf '@@ context\n%s\n' "$context"

ask() { "$tool" --context="$context" --request-timeout=15s "$@"; }

printf '@@ project\n%s\n' "$(ask config view --minify --output='jsonpath={..namespace}')"
printf '@@ server\n%s\n' "$(ask config view --minify --output='jsonpath={..server}')"
versions=$(ask api-versions)
# One broken extension server makes this fail, and everything else still works.
[ -n "$versions" ] || exit 1
printf '@@ versions\n%s\n' "$versions"
printf '@@ user\n%s\n' "$(ask auth whoami --output='jsonpath={.status.userInfo.username}' 2>/dev/null || ask whoami 2>/dev/null)"
