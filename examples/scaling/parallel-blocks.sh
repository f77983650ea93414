#!/usr/bin/env bash
# parallel-blocks.sh MACRO OUT FILE [BLOCK]
# One run for each block of a CSV file. Each gets the header, and --csv keeps a quoted line break from ending one.
set -euo pipefail
macro=$1 out=$2 file=$3 block=${4:-100M}
mkdir -p "$out"
parts=$(mktemp -d "$out/parts.XXXXXX")

parallel --halt now,fail=1 --quote --pipe --csv --header : --block "$block" \
  rediscover run "$macro" - --mergeable --quiet --threads 1 --now "${NOW:-$(date -u +%FT%TZ)}" \
  --out-dir "$parts/"'{= $_ = sprintf("%06d", seq()) =}' <"$file"

"$(dirname "$0")/finish.sh" "$macro" "$out" "$parts"/*
