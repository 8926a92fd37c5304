# Shared by the scripts in this folder, which set $root to the checkout and then source it.
# shellcheck shell=sh

venv=${root:?}/.venv

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

find_python() {
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            # The interpreter behind any active venv, which may be the one about to be replaced.
            "$candidate" -c 'import os, sys; print(os.path.realpath(sys.executable))'
            return
        fi
    done
    fail "MathPro needs Python 3.11 or newer, and none is on PATH. Install it and try again."
}

# make_venv FOLDER
make_venv() {
    python=$(find_python) || exit
    "$python" -I -c 'import ensurepip, venv' 2>/dev/null ||
        fail "$python has no venv module. On Debian or Ubuntu: sudo apt install python3-venv"
    rm -rf "$1"
    "$python" -I -m venv "$1" >&2 || fail "Could not make a Python environment in $1."
}

# pip_in FOLDER ARGUMENT...
pip_in() {
    pip_python=$1/bin/python
    shift
    "$pip_python" -I -m pip --disable-pip-version-check --quiet "$@" >&2 </dev/null
}

fingerprint() {
    cat "$root/pyproject.toml" "$root/$1" | cksum
}

# holds FILE TEXT
holds() {
    [ -f "$1" ] && [ "$(cat "$1")" = "$2" ]
}

ensure_venv() {
    # A venv has its own path written into it, so it cannot follow a checkout that moves.
    if ! holds "$venv/.checkout" "$root" || ! "$venv/bin/python" -I -c '' 2>/dev/null; then
        make_venv "$venv"
        printf '%s\n' "$root" >"$venv/.checkout"
    fi
}

# prepare_venv REQUIREMENTS: bring .venv up to date with that file and the project.
prepare_venv() {
    ensure_venv
    holds "$venv/.installed-$1" "$(fingerprint "$1")" && return

    printf 'Installing %s into %s. This can take a minute or two.\n' "$1" "$venv" >&2
    # Stamps are written only after success, so that a failed or interrupted install is retried.
    rm -f "$venv"/.installed-*
    if ! pip_in "$venv" install --requirement "$root/$1" ||
        ! pip_in "$venv" install --no-deps --editable "$root"; then
        fail "The install failed; pip's reason is above. Run this again to retry."
    fi
    # The development requirements include the others.
    for installed in "$1" requirements.txt; do
        fingerprint "$installed" >"$venv/.installed-$installed"
    done
}
