import { type MacroFault, SettingError } from "../../values/errors.js";
import type { Macro } from "../macro.js";
import { faultAt, type MacroPath } from "../places.js";

/** Gathers the faults of a macro, each at the part that is being planned, so that planning can go on to the next. */
export class Faults {
  private readonly found = new Map<string, MacroFault>();
  private path: MacroPath = [];

  constructor(private readonly macro: Macro) {}

  get all(): MacroFault[] {
    return [...this.found.values()];
  }

  add(message: string, setting?: string): void {
    const fault = faultAt(this.macro, this.path, message, setting);
    this.found.set(JSON.stringify(fault), fault);
  }

  /** Plans the part at `path`. Gives undefined if that ends in a SettingError. */
  at<Result>(path: MacroPath, plan: () => Result): Result | undefined {
    this.path = path;
    try {
      return plan();
    } catch (error) {
      this.note(error);
      return undefined;
    }
  }

  /** Tells whether `plan` ended without a SettingError. */
  async awaitAt(path: MacroPath, plan: () => void | Promise<void>): Promise<boolean> {
    this.path = path;
    try {
      await plan();
      return true;
    } catch (error) {
      this.note(error);
      return false;
    }
  }

  private note(error: unknown): void {
    if (!(error instanceof SettingError)) throw error;
    this.add(error.message, error.setting);
  }
}
