"""spark-submit spark.py MACRO OUT FILE KEY PARTITIONS

Partitions a UTF-8, comma-separated file by its column KEY, and pipes each partition through rediscover. Spark moves
the lines as they are, so that it is rediscover that judges a damaged one. Every executor needs rediscover on its PATH,
and MACRO and OUT on a shared file system.
"""

import csv
import os
import subprocess
import sys
import tempfile
import unicodedata
from datetime import datetime, timezone

from pyspark import SparkContext
from pyspark.rdd import portable_hash

macro, out = map(os.path.abspath, sys.argv[1:3])
source, key, partitions = sys.argv[3], sys.argv[4], int(sys.argv[5])
now = os.environ.get("NOW") or datetime.now(timezone.utc).isoformat(timespec="seconds")
os.makedirs(out, exist_ok=True)
parts = tempfile.mkdtemp(prefix="parts.", dir=out)


def fields(line):
    return [unicodedata.normalize("NFC", field.strip()) for field in next(csv.reader([line], skipinitialspace=True))]


def keyed(numbered):
    line, number = numbered
    if line.count('"') % 2 == 1:
        raise ValueError(f"Line {number + 1} has an open quote. This recipe needs one record on each line.")
    if "\ufffd" in line:
        raise ValueError(f"Line {number + 1} is not UTF-8, and Spark would change it.")
    values = fields(line)
    # Records without a key repeat nothing, so they can be spread out.
    value = values[column].casefold() if column < len(values) else ""
    return (value or number, number), line


def replay(index, records):
    folder = os.path.join(parts, f"{index:06d}")
    command = ["rediscover", "run", macro, "-", "--mergeable", "--quiet", "--threads", "1", "--now", now]
    with subprocess.Popen([*command, "--out-dir", folder], stdin=subprocess.PIPE, encoding="utf-8") as run:
        try:
            run.stdin.write(header + "\n")
            run.stdin.writelines(line + "\n" for _, line in records)
        except BaseException:
            # Otherwise the end of its input would look like the end of the partition.
            run.terminate()
            run.wait()
            raise
    if run.returncode != 0:
        raise RuntimeError(f"rediscover ended with {run.returncode} on partition {index}.")
    yield folder


with SparkContext(appName="rediscover") as spark:
    lines = spark.textFile(source)
    header = lines.first()
    column = fields(header).index(key)
    folders = (
        lines.zipWithIndex()
        .filter(lambda numbered: numbered[1] > 0)
        .map(keyed)
        # Each partition is in the file's order, so that the first of a key's records is the one that is kept.
        .repartitionAndSortWithinPartitions(partitions, lambda pair: portable_hash(pair[0]), keyfunc=lambda pair: pair[1])
        .mapPartitionsWithIndex(replay)
        .collect()
    )

sys.exit(subprocess.call([os.path.join(os.path.dirname(os.path.abspath(__file__)), "finish.sh"), macro, out, *folders]))
