#!/bin/sh
# Usage, from the top of the checkout: examples.sh PREFIX
# Runs the examples of docs/library.md against an installation. CC may be a command with options.
# With SANITIZED set it leaves out LuaJIT and Python, which cannot load such a library.
set -eu
prefix=$(realpath "$1")
manual=$PWD/docs/library.md
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
ln -s "$prefix" prefix # pkg-config's output cannot hold a space
export PKG_CONFIG_PATH="$work/prefix/lib/pkgconfig"
export LUA_PATH="$prefix/share/lua/5.4/?.lua" LUA_CPATH="$prefix/lib/lua/5.4/?.so"

# An example's first line names its file.
awk '/^```(c|Lua|python)$/ { getline; file = $2; sub(/:$/, "", file) } /^```$/ { file = "" } file { print >file }' "$manual"

expect() {
    "$@" >output
    grep -q '^turn 60' output || { echo "FAILED: $*" >&2; exit 1; }
}

# shellcheck disable=SC2046,SC2086 # these are lists of words
${CC:-cc} -std=c99 -Wall -Wextra -Werror heights.c $(pkg-config --cflags --libs wgsim) -o heights
expect "${LUA:-lua5.4}" realms.lua
unset LUA_PATH LUA_CPATH
export LD_LIBRARY_PATH="$prefix/lib"
expect ./heights
if [ -z "${SANITIZED:-}" ]; then
    expect luajit game.lua
    expect python3 biomes.py
    if ! grep -q '^latest: [A-Z]' output || ! grep -q '^refused: [a-zA-Z]' output; then
        echo "FAILED: biomes.py gave no event, or no reason" >&2
        exit 1
    fi
fi
