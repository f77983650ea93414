// Whatever a plugin throws is reported in its name, and not as a bug in rediscover.

import type { ActionDefinition } from "../../actions/definition.js";
import type { Batch } from "../../engine/batches/batch.js";
import type { ReaderDefinition } from "../../readers/definition.js";
import { InputError, OutputError, PluginError, RediscoverError } from "../../values/errors.js";
import type { WriterDefinition } from "../../writers/definition.js";
import type { Definitions } from "../macro.js";

export type Blame = (error: unknown) => unknown;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function blaming(Kind: typeof RediscoverError, opening: string): Blame {
  return (cause) =>
    cause instanceof RediscoverError
      ? cause
      : new Kind(`${opening}: ${messageOf(cause).replace(/\.$/, "")}.`, { cause });
}

export function guard<Given extends unknown[], Result>(
  blame: Blame,
  call: (...given: Given) => Result,
): (...given: Given) => Result {
  const fail = (error: unknown): never => {
    throw blame(error);
  };
  return (...given) => {
    try {
      const result = call(...given);
      return result instanceof Promise ? (result.catch(fail) as Result) : result;
    } catch (error) {
      return fail(error);
    }
  };
}

function guardedReader(reader: ReaderDefinition, file: string): ReaderDefinition {
  const blame = blaming(PluginError, `The reader "${reader.format}" of ${file} failed`);
  return {
    ...reader,
    check: guard(blame, (settings) => reader.check?.(settings)),
    lateColumns: guard(blame, (settings) => reader.lateColumns?.(settings) ?? false),
    async *read(input, settings, context): AsyncGenerator<Batch> {
      try {
        let hasBatch = false;
        for await (const batch of reader.read(input, settings, context)) {
          hasBatch = batch?.spans instanceof Int32Array;
          if (!hasBatch) break;
          yield batch;
        }
        if (!hasBatch) throw blame(new TypeError("it must yield the batches that batchesOf makes, at least one"));
      } catch (error) {
        throw blaming(InputError, `Cannot read ${input.name} as ${reader.format}`)(error);
      }
    },
  };
}

function guardedAction(action: ActionDefinition, file: string): ActionDefinition {
  const blame = blaming(PluginError, `The action "${action.name}" of ${file} failed`);
  return { ...action, plan: guard(blame, (settings, step) => action.plan(settings, step)) };
}

function guardedWriter(writer: WriterDefinition, file: string): WriterDefinition {
  const blame = blaming(PluginError, `The writer "${writer.format}" of ${file} failed`);
  if ("layout" in writer) {
    const layout: typeof writer.layout = (columns, settings) => {
      const laid = writer.layout(columns, settings);
      const texts = [laid.head, laid.afterRecord, laid.between, laid.tail, ...columns.map((_, at) => laid.before[at])];
      if (!laid.verbatim || texts.some((text) => typeof text !== "string")) {
        throw new TypeError("its layout needs head, before, afterRecord, between, tail, cell and verbatim");
      }
      return { ...laid, cell: guard(blame, (value) => laid.cell(value)) };
    };
    return { ...writer, layout: guard(blame, layout) };
  }
  return {
    ...writer,
    async open(target, columns, settings) {
      const failure = blaming(OutputError, `Cannot write ${target.name} as ${writer.format}`);
      const sink = await guard(failure, () => writer.open(target, columns, settings))();
      if (typeof sink?.write !== "function" || typeof sink.close !== "function") {
        throw blame(new TypeError("open must return { write, close }"));
      }
      return { write: guard(failure, sink.write.bind(sink)), close: guard(failure, sink.close.bind(sink)) };
    },
  };
}

export function guarded({ readers = [], actions = [], writers = [] }: Partial<Definitions>, file: string): Definitions {
  return {
    readers: readers.map((reader) => guardedReader(reader, file)),
    actions: actions.map((action) => guardedAction(action, file)),
    writers: writers.map((writer) => guardedWriter(writer, file)),
  };
}
