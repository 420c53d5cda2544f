# shellcheck shell=bash disable=SC2154
step "Making the Python environment"
venv=$sdk/venv-$framework
shopt -s nullglob
if [ "$framework" = poptorch ]; then
    wheels=("$sdk"/poptorch-*.whl)
    trial='import poptorch; print(poptorch.__version__)'
else
    if grep -q GenuineIntel /proc/cpuinfo; then cpu=intel; else cpu=amd; fi
    wheels=("$sdk"/tensorflow-2.*+"$cpu"_*.whl)
    if [ ${#wheels[@]} -gt 0 ]; then
        wheels+=("$sdk"/keras-2.*.whl)
    else
        wheels=("$sdk"/tensorflow-1.*+"$cpu"_*.whl)
    fi
    trial='from tensorflow.python import ipu'
fi
[ ${#wheels[@]} -gt 0 ] || fail "The SDK has no $framework wheel for this host's processor."

if [ ! -f "$venv/.finished" ]; then
    "$python" -m venv "$venv" || virtualenv -p "$python" "$venv" || fail "$python could not make a virtual environment."
    # The pip of Python 3.6 is too old for these wheels, and from 24.1 pip refuses their version numbers.
    case $("$venv/bin/python" -m pip --version) in
    "pip "?.* | "pip 1"?.*) "$venv/bin/python" -m pip install --upgrade "pip<24.1" ;;
    esac
    # One at a time, since Graphcore's Keras must replace the one that TensorFlow brings.
    for wheel in "${wheels[@]}"; do
        "$venv/bin/python" -m pip install --no-cache-dir --progress-bar off "$wheel" ||
            fail "pip could not install ${wheel##*/}. The SDK itself is ready."
    done
fi
"$venv/bin/python" -c "$trial" || fail "$framework cannot be imported in $venv. The SDK itself is ready."
touch "$venv/.finished" || fail "$venv could not be marked as finished. The SDK itself is ready."
