#!/bin/sh
# Usage: report_specs.sh LOG...
# Prints the skips, then the failures, then the totals, from the logs that tests/test.mk keeps of busted.
set -eu
[ $# != 0 ] || { echo "No spec file was chosen." >&2; exit 1; }
COUNTS='^[0-9]+ success(es)? / '

failed=
for log in "$@"; do
    if grep -q '^Exit status' "$log" || ! grep -qE "$COUNTS" "$log"; then
        failed="$failed $log"
    else
        grep -vE "$COUNTS|^$" "$log" || true
    fi
done
for log in $failed; do
    printf '\n== %s\n' "$log"
    cat "$log"
done

grep -hE "$COUNTS" "$@" | awk '{ passed += $1; failed += $4 + $7; skipped += $10 }
    END { printf "\n%d passed, %d failed, %d skipped\n", passed, failed, skipped }'
for log in $failed; do
    spec=${log#*/logs/*/}
    echo "FAILED: ${spec%.log}"
done
[ -z "$failed" ]
