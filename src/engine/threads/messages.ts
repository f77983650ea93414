import type { ProfileState } from "../../statistics/profile.js";
import {
  InputError,
  OutputError,
  PluginError,
  RediscoverError,
  SettingError,
  UsageError,
} from "../../values/errors.js";
import type { Answer, Question } from "../steps/turns.js";
import type { Setup, Task, TaskResult } from "../task.js";

export type ToWorker =
  | { readonly kind: "setup"; readonly setup: Setup }
  /** `spent` hands back the bytes of results that have been written. */
  | { readonly kind: "task"; readonly task: Task; readonly spent: readonly Uint8Array[] }
  | { readonly kind: "answer"; readonly batch: number; readonly answer: Answer }
  | { readonly kind: "finish" };

export type FromWorker =
  | { readonly kind: "ready" }
  | { readonly kind: "question"; readonly batch: number; readonly instruction: number; readonly question: Question }
  | { readonly kind: "result"; readonly batch: number; readonly result: TaskResult }
  | { readonly kind: "profiles"; readonly states: readonly ProfileState[] }
  | { readonly kind: "error"; readonly error: SentError };

/** An error loses its class on the way to another thread. */
type SentError = Pick<Error, "name" | "message" | "stack">;

const USERS_ERRORS = {
  InputError,
  OutputError,
  PluginError,
  UsageError,
  SettingError,
  MacroError: RediscoverError,
  RediscoverError,
};

export function sentError(error: unknown): SentError {
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  return { name, message, stack };
}

export function receivedError({ name, message, stack }: SentError): Error {
  if (Object.hasOwn(USERS_ERRORS, name)) return new USERS_ERRORS[name as keyof typeof USERS_ERRORS](message);
  return Object.assign(new Error(message), { name, stack });
}
