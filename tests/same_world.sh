#!/bin/sh
# Usage: same_world.sh PROGRAM PORTABLE_PROGRAM
# A world must be the same bytes with the vector kernels, without them, and with the maths of an older CPU.
set -eu
program=$1 portable=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

world() {
    out=$1
    shift
    "$@" standard --seed "$seed" --size "$size" --turns 60 --export json --quiet --out "$work/$out"
    cmp "$work/vector/world.json" "$work/$out/world.json"
}

for case in 1:128x80 2:67x41 3:400x250; do
    seed=${case%:*} size=${case#*:}
    world vector "$program"
    world portable "$portable"
    world chosen env WGSIM_PORTABLE=1 "$program"
    world old-cpu env GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4 "$program"
    echo "Seed $seed at $size is the same world on every path."
done
