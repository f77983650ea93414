import { type Static, type TObject, type TProperties, type TSchema, type TUnsafe, Type } from "@sinclair/typebox";

/** The settings that a definition receives for the options that it declares. */
export type Settings<Options extends TProperties> = Static<TObject<Options>>;

/** One of a few words. A `default` is for readers and editors: the code that uses the option applies it. */
export function choice<const Word extends string>(
  words: readonly Word[],
  annotations: { description: string; default?: Word },
): TUnsafe<Word> {
  return Type.Unsafe<Word>({ type: "string", enum: words, ...annotations });
}

/** The same option under another description. A bare spread has a type that declaration files cannot name. */
export function described<Option extends TSchema>(option: Option, description: string): Option {
  return { ...option, description };
}

/** An object that refuses keys other than these. */
export function closed<Options extends TProperties>(options: Options, description?: string): TObject<Options> {
  return Type.Object(options, { additionalProperties: false, ...(description !== undefined && { description }) });
}

/** An object whose keys are the user's own names. */
export function byName<Entry extends TSchema>(
  entry: Entry,
  description: string,
): TUnsafe<Readonly<Record<string, Static<Entry>>>> {
  return Type.Unsafe({ type: "object", additionalProperties: entry, description });
}
