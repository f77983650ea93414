import type { ActionDefinition } from "../actions/definition.js";
import type { Condition } from "../expressions/index.js";
import type { ReaderDefinition } from "../readers/definition.js";
import type { SourceSettings } from "../readers/source-settings.js";
import type { GateSettings, StatisticsSettings } from "../statistics/settings.js";
import type { WriterDefinition } from "../writers/definition.js";
import type { OutputSettings } from "../writers/settings.js";
import type { Declaration, Selection } from "./declarations.js";

export interface ActionSettings {
  readonly action: string;
  readonly description?: string;
  readonly when?: Condition;
  readonly event?: string;
  readonly onError?: "reject" | "empty";
  readonly [option: string]: unknown;
}

/** What a macro and a table have in common: how a source becomes typed, selected records. */
export interface Reading {
  readonly source?: SourceSettings;
  readonly attributes?: Readonly<Record<string, Declaration>>;
  readonly otherAttributes?: "keep" | "ignore" | "fail";
  readonly select?: Selection;
}

export interface TableSettings extends Reading {
  readonly records?: readonly Readonly<Record<string, string | number | boolean | null | readonly string[]>>[];
}

/** A macro file, as schemas/macro.schema.json describes it. */
export interface MacroSettings extends Reading {
  readonly $schema?: string;
  readonly version: 1;
  readonly title?: string;
  readonly description?: string;
  readonly config?: Readonly<Record<string, string>>;
  readonly tables?: Readonly<Record<string, TableSettings>>;
  readonly reject?: readonly ActionSettings[];
  readonly transform?: readonly ActionSettings[];
  readonly statistics?: StatisticsSettings;
  readonly gates?: readonly GateSettings[];
  readonly output?: OutputSettings;
}

/** The built-in definitions and those of plugins. */
export interface Definitions {
  readonly readers: readonly ReaderDefinition[];
  readonly actions: readonly ActionDefinition[];
  readonly writers: readonly WriterDefinition[];
}

/** A macro that fits the schema. It is plain data, so that each thread can plan it again. */
export interface Macro {
  /** For messages. */
  readonly file: string;
  /** What its paths are relative to. */
  readonly folder: string;
  readonly text: string;
  readonly settings: MacroSettings;
  /** The macro's `config`, with the overrides. */
  readonly config: ReadonlyMap<string, string>;
  /** The absolute paths of the plugins that it was loaded with. */
  readonly plugins: readonly string[];
}
