# Shared by the scripts in this folder, which set $root to the checkout and then source it.
# The work is done by launcher.py, which also runs where there is no shell.
# shellcheck shell=sh

venv=${root:?}/.venv

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

find_python() {
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python "$venv/bin/python"; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            # The interpreter behind any active venv, which may be the one about to be replaced.
            "$candidate" -c 'import os, sys; print(os.path.realpath(sys.executable))'
            return
        fi
    done
    fail "MathPro needs Python 3.11 or newer, and none is on PATH. Install it and try again."
}

# become_launcher COMMAND ARGUMENT...: replaces this shell, so that signals reach the program.
become_launcher() {
    python=$(find_python) || exit
    # -E and -s keep the caller's own modules out of it. -I would also hide venvs.py.
    exec "$python" -E -s "$root/scripts/launcher.py" "$@"
}

# make_venv FOLDER
make_venv() {
    (become_launcher make-venv "$1") || exit
}

# pip_in FOLDER ARGUMENT...
pip_in() {
    (become_launcher pip "$@")
}

ensure_venv() {
    (become_launcher ensure-venv) || exit
}

# prepare_venv REQUIREMENTS: bring .venv up to date with that file and the project.
prepare_venv() {
    (become_launcher prepare-venv "$1") || exit
}
