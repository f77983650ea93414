import type { Operand } from "../../expressions/operand.js";

const SECRET_NAME = /passw(or)?d|passphrase|(secret|token)s?\b|pwd$|\b(api|private) ?keys?\b/;

/** userPassword, client_secret and AccessToken are; secretary and pwdLastSet are not. */
export function isNamedLikeSecret(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return SECRET_NAME.test(words.replace(/[^a-z]+/g, " ").trim());
}

/** Which operands hold sensitive values: those marked, and all that derive from them. Ask once all are marked. */
export class Sensitivity {
  private readonly known = new Map<Operand, boolean>();
  /** A column can feed several attributes. */
  private readonly columns = new Set<number>();
  /** Whether any operand is marked. */
  isUsed = false;

  mark(operand: Operand): void {
    this.isUsed = true;
    if (operand.kind === "column") this.columns.add(operand.column);
    else this.known.set(operand, true);
  }

  holds(operand: Operand): boolean {
    if (operand.kind === "column") return this.columns.has(operand.column);
    let isSensitive = this.known.get(operand);
    if (isSensitive === undefined) {
      isSensitive = operand.inputs.some((input) => this.holds(input));
      this.known.set(operand, isSensitive);
    }
    return isSensitive;
  }
}
