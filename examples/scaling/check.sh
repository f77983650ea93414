#!/usr/bin/env bash
# check.sh files|blocks|spark [MACRO FILE...]
# Runs a recipe and a single run on the same data, and compares them. For spark, the key is the column id.
set -euo pipefail
here=$(dirname "$0") recipe=$1
out=out/scaling/$recipe
export NOW=2027-01-04T00:00:00Z
mkdir -p "$out"

case $recipe in
files)
  macro=${2:-$here/orders.macro.json} inputs=("${@:3}") order=()
  ((${#inputs[@]})) || inputs=("$here/monday.csv" "$here/tuesday.csv")
  "$here/parallel-files.sh" "$macro" "$out" "${inputs[@]}"
  ;;
blocks)
  macro=${2:-$here/orders.macro.json} inputs=("${3:-$here/monday.csv}") order=()
  "$here/parallel-blocks.sh" "$macro" "$out" "${inputs[0]}" $(($(wc -c <"${inputs[0]}") / 3))
  ;;
spark)
  macro=${2:-$here/unique.macro.json} inputs=("${3:-$here/tuesday.csv}") order=(--any-order)
  SPARK_LOCAL_IP=127.0.0.1 spark-submit --master 'local[2]' --conf spark.driver.host=127.0.0.1 \
    --conf spark.ui.enabled=false --conf spark.log.level=ERROR "$here/spark.py" "$macro" "$out" "${inputs[0]}" id 4
  ;;
*) echo "The recipes are files, blocks and spark." >&2 && exit 2 ;;
esac

rediscover run "$macro" "${inputs[@]}" --quiet --now "$NOW" --out-dir "$out/single"
node "$here/compare.js" "$out/single" "$out" ${order[@]+"${order[@]}"}
