import type { Scalar } from "../../values/value.js";

export type Expression =
  | { readonly kind: "literal"; readonly value: Scalar | null }
  | { readonly kind: "name"; readonly name: string; readonly quoted: boolean; readonly qualifier?: string }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Expression[] }
  | { readonly kind: "binary"; readonly operator: string; readonly left: Expression; readonly right: Expression }
  | { readonly kind: "AND" | "OR"; readonly parts: readonly Expression[] }
  | { readonly kind: "NOT"; readonly subject: Expression }
  | { readonly kind: "BETWEEN"; readonly subject: Expression; readonly low: Expression; readonly high: Expression }
  | { readonly kind: "IN"; readonly subject: Expression; readonly candidates: readonly Expression[] }
  | { readonly kind: "LIKE"; readonly subject: Expression; readonly pattern: Expression; readonly escape?: string }
  | {
      readonly kind: "CASE";
      readonly subject?: Expression;
      readonly branches: readonly (readonly [when: Expression, then: Expression])[];
      readonly otherwise?: Expression;
    };

export interface Column {
  readonly value: Expression;
  readonly alias?: string;
}

export interface Query {
  /** Left out for `*` and for a bare condition. */
  readonly columns?: readonly Column[];
  /** The columns follow a `*`, and so join the attributes that there are. */
  readonly adds?: boolean;
  readonly where?: Expression;
}
