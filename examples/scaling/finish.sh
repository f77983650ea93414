#!/usr/bin/env bash
# finish.sh MACRO OUT PART...
# Judges the gates on the whole. Only if they pass does it join the parts' results into OUT/result.csv.
set -euo pipefail
macro=$1 out=$2
shift 2

join_parts() {
  local name=$1 header part
  shift
  header=$(head -n 1 "$1/$name")
  {
    printf '%s\n' "$header"
    for part; do
      [[ $(head -n 1 "$part/$name") == "$header" ]] || { echo "$part/$name has other columns than $1/$name." >&2; exit 3; }
      tail -n +2 "$part/$name"
    done
  } >"$out/.$name"
  mv "$out/.$name" "$out/$name"
}

join_parts rejects.csv "$@"
rediscover merge "${@/%//stats.json}" --macro "$macro" --stats "$out/stats.json"
join_parts result.csv "$@"
