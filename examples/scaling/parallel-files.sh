#!/usr/bin/env bash
# parallel-files.sh MACRO OUT FILE...
# One run for each file.
set -euo pipefail
macro=$1 out=$2
shift 2
mkdir -p "$out"
parts=$(mktemp -d "$out/parts.XXXXXX")

parallel --halt now,fail=1 --quote \
  rediscover run "$macro" {} --mergeable --quiet --threads 1 --now "${NOW:-$(date -u +%FT%TZ)}" \
  --out-dir "$parts/"'{= $_ = sprintf("%06d", seq()) =}' ::: "$@"

"$(dirname "$0")/finish.sh" "$macro" "$out" "$parts"/*
