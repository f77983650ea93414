import { csv } from "./csv.js";
import type { WriterDefinition } from "./definition.js";
import { json } from "./json.js";
import { jsonl } from "./jsonl.js";
import { tsv } from "./tsv.js";
import { xlsx } from "./xlsx/index.js";

export const WRITERS: readonly WriterDefinition[] = [csv, tsv, jsonl, json, xlsx];
