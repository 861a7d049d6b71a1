#!/bin/sh
# Starts kortnet with the Python in this folder. With no arguments, it hosts from the browser.

self=$0
while [ -h "$self" ]; do
    target=$(readlink "$self") || exit
    case $target in
        /*) self=$target ;;
        *) self=$(dirname "$self")/$target ;;
    esac
done
case $self in
    /*) ;;
    *) self=$PWD/$self ;;
esac
home=${self%/*}/python

if [ ! -f "$home/@PYTHON@" ]; then
    echo "Unpack the whole zip, and keep this file beside the folder \"python\"." >&2
    exit 1
fi

# macOS would ask about each library of a download apart. The user has just allowed this file.
is_quarantined() {
    [ -x /usr/bin/sw_vers ] && /usr/bin/xattr -p com.apple.quarantine "$home/@PYTHON@" >/dev/null 2>&1
}
release() {
    if is_quarantined; then /usr/bin/xattr -dr com.apple.quarantine "$home" 2>/dev/null; fi
}
release

# A stick may forbid programs, or be read-only and keep its quarantine. Then a copy is run.
if [ ! -x "$home/@PYTHON@" ] || is_quarantined; then
    copy=${XDG_CACHE_HOME:-${HOME:?}/.cache}/kortnet/@BUILD@
    if [ ! -d "$copy" ]; then
        mkdir -p "${copy%/*}" && draft=$(mktemp -d "$copy.XXXXXX") || exit
        cp -R "$home/." "$draft" && chmod -R u+w "$draft" && chmod u+x "$draft/@PYTHON@" &&
            mv "$draft" "$copy" || { rm -rf "$draft"; exit 1; }
    fi
    home=$copy
    release
fi

exec "$home/@PYTHON@" "$home/start.py" "$@"
