import type { ProfileState } from "../../statistics/profile.js";
import { InputError } from "../../values/errors.js";
import type { Setup, Task, TaskResult } from "../task.js";
import type { Ledger } from "./ledger.js";
import { type FromWorker, receivedError, type ToWorker } from "./messages.js";
import { newWorker } from "./spare.js";

/** A worker, as the reading thread sees it. Whatever goes wrong in it goes to `fail`, and settles no promise. */
export class WorkerThread {
  isReady = false;
  hasWorked = false;
  readonly ready: Promise<void>;
  private readonly worker = newWorker();
  private readonly underWay = new Map<number, (result: TaskResult) => void>();
  private readonly spent: Uint8Array[] = [];
  private onReady = (): void => {};
  private onProfiles: ((states: readonly ProfileState[]) => void) | undefined;
  private isClosed = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly fail: (error: unknown) => void,
  ) {
    this.ready = new Promise((resolve) => (this.onReady = resolve));
    this.worker.on("message", (message: FromWorker) => {
      try {
        this.receive(message);
      } catch (error) {
        fail(error);
      }
    });
    this.worker.on("error", (error: NodeJS.ErrnoException) => {
      const isFull = error.code === "ERR_WORKER_OUT_OF_MEMORY";
      fail(
        isFull
          ? new InputError("A worker thread ran out of memory. Raise --max-old-space-size in NODE_OPTIONS.")
          : error,
      );
    });
    this.worker.on("exit", (code) => {
      if (!this.isClosed) fail(new Error(`A worker thread ended with code ${code} before its work was done.`));
    });
  }

  get load(): number {
    return this.underWay.size;
  }

  prepare(setup: Setup): void {
    this.send({ kind: "setup", setup });
  }

  process(task: Task): Promise<TaskResult> {
    this.hasWorked = true;
    this.send({ kind: "task", task, spent: this.spent.splice(0) });
    return new Promise((resolve) => this.underWay.set(task.number, resolve));
  }

  /** The bytes go back with the next task, to be used again. */
  release(bytes: Uint8Array): void {
    this.spent.push(bytes);
  }

  profileStates(): Promise<readonly ProfileState[]> {
    this.send({ kind: "finish" });
    return new Promise((resolve) => (this.onProfiles = resolve));
  }

  close(): void {
    this.isClosed = true;
    void this.worker.terminate();
  }

  private send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private receive(message: FromWorker): void {
    if (this.isClosed) return;
    switch (message.kind) {
      case "ready":
        this.isReady = true;
        return this.onReady();
      case "question": {
        const { batch, instruction, question } = message;
        return this.ledger.ask(batch, instruction, question, (answer) => this.send({ kind: "answer", batch, answer }));
      }
      case "result":
        this.underWay.get(message.batch)!(message.result);
        return void this.underWay.delete(message.batch);
      case "profiles":
        return this.onProfiles!(message.states);
      case "error":
        return this.fail(receivedError(message.error));
    }
  }
}
