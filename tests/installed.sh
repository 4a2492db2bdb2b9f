#!/bin/sh
# Usage, from the top of the checkout: installed.sh PACKAGE.deb
# The package, and `make install` from a clone of the last commit, must each run for an ordinary user in an empty
# folder with the clone gone. Nothing outside a temporary folder is touched.
set -eu
package=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
install -m 644 tests/joins.lua "$work"

check() {
    what=$1
    shift
    "$@" || { echo "FAILED: $what" >&2; exit 1; }
}

as_user() {
    if [ "$(id -u)" = 0 ]; then setpriv --reuid=65534 --regid=65534 --clear-groups "$@"; else "$@"; fi
}

# run_from PREFIX FOLDER
run_from() (
    mkdir -m 777 "$2" && cd "$2"
    check "$1 runs" as_user env -i PATH="$1/bin:/usr/bin:/bin" HOME="$2" wgsim scripts/standard.lua --seed 1 >/dev/null
    check "$1 draws a map" test -s out/standard-1/map.png
    check "$1 has a sound Lua" as_user "$1/bin/wgsim" standard --size duel --turns 0 --export none --quiet --mod ../joins.lua
    check "$1 starts a mod" as_user "$1/bin/wgsim" new mine --quiet
    check "$1 tests it" as_user "$1/bin/wgsim" test mine >/dev/null
    check "$1 has a manual" test -n "$(man -M "$1/share/man" wgsim)"
    check "$1 has its precompiled Lua" test -s "$1/lib/wgsim/modules/wgsim/precompiled.bin"
    check "$1 has completion" test -s "$1/share/bash-completion/completions/wgsim"
)

check "apt can meet the package's dependencies" apt-get --simulate -qq install "$package"
for needed in libc6 libcairo2 lua-argparse lua-filesystem; do
    check "the package depends on $needed" test -n "$(dpkg-deb --field "$package" Depends | grep -w "$needed")"
done
dpkg-deb --extract "$package" "$work/package"
run_from "$work/package/usr" "$work/first"
check "the package's library works" tests/library/examples.sh "$work/package/usr"

prefix="$work/stage/opt/a b"
install_with() {
    (umask 077 && make --jobs="$(nproc)" --silent --no-print-directory DESTDIR="$work/stage" PREFIX="/opt/a b" "$@" >/dev/null)
}
git clone --quiet "file://$PWD" "$work/clone"
echo 'error("left from an older release")' >"$work/clone/rules/old.lua"
install_with -C "$work/clone" install
rm "$work/clone/rules/old.lua"
install_with -C "$work/clone" install
rm -rf "$work/clone"
run_from "$prefix" "$work/second"
check "the installed library works" tests/library/examples.sh "$prefix"

touch "$prefix/share/wgsim/rules/mine.lua"
install_with uninstall
check "uninstall removes all its own files and no others" \
    test "$(find "$work/stage" ! -type d)" = "$prefix/share/wgsim/rules/mine.lua"
echo "The package and make install both work."
