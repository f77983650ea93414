// The entry point of a worker thread.

import { parentPort } from "node:worker_threads";
import { planMacro } from "../macro/planning/index.js";
import { definitionsWith } from "../macro/plugins/index.js";
import { release } from "./batches/memory.js";
import { Processor } from "./processor.js";
import type { Answer } from "./steps/turns.js";
import type { Setup } from "./task.js";
import { type FromWorker, sentError, type ToWorker } from "./threads/messages.js";

const port = parentPort!;
const send = (message: FromWorker, moved?: ArrayBuffer[]): void => port.postMessage(message, moved);
/** By batch, which asks one question at a time. */
const waiting = new Map<number, (answer: Answer) => void>();
let processor: Processor;
/** Tasks may come before the plan is made. */
let started: Promise<void>;

async function start(setup: Setup): Promise<void> {
  const definitions = await definitionsWith(setup.macro.plugins);
  const { plan } = await planMacro(setup, definitions);
  processor = new Processor(plan, setup, definitions, (batch, instruction, question) => {
    send({ kind: "question", batch, instruction, question });
    return new Promise((resolve) => waiting.set(batch, resolve));
  });
  send({ kind: "ready" });
}

function buffersIn(data: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(data)) return data.buffer instanceof ArrayBuffer ? [data.buffer] : [];
  return typeof data === "object" && data !== null ? Object.values(data).flatMap(buffersIn) : [];
}

async function receive(message: ToWorker): Promise<void> {
  switch (message.kind) {
    case "setup":
      return (started = start(message.setup));
    case "task": {
      const { task, spent } = message;
      await started;
      spent.forEach(release);
      const bytes = Buffer.from(task.bytes.buffer, task.bytes.byteOffset, task.bytes.length);
      return send({ kind: "result", batch: task.number, result: await processor.process({ ...task, bytes }) });
    }
    case "answer":
      waiting.get(message.batch)!(message.answer);
      return void waiting.delete(message.batch);
    case "finish": {
      const states = processor.profileStates;
      return send({ kind: "profiles", states }, [...new Set(buffersIn(states))]);
    }
  }
}

port.on("message", (message: ToWorker) => {
  receive(message).catch((error: unknown) => send({ kind: "error", error: sentError(error) }));
});
