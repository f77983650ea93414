// SQL's numbers are decimals, so 0.1 + 0.2 is 0.3. Amounts are scaled to whole numbers, on which doubles are exact.

import { add, type Arithmetic, divide, multiply, onDecimals, remainder, subtract } from "../runtime/arithmetic.js";

/** A double gives back any decimal of 15 digits. */
const EXACT_BELOW = 1e15;
/** The product of two is still an exact double. */
const LARGEST_SCALE = 1e11;

/** The power of ten that makes the number whole, or 0 for one with no end in sight, such as a third. */
function scaleOf(number: number): number {
  for (let scale = 1; scale <= LARGEST_SCALE; scale *= 10) {
    const units = Math.round(number * scale);
    if (Math.abs(units) >= EXACT_BELOW) return scale === 1 ? 1 : 0;
    if (units / scale === number) return scale;
  }
  return 0;
}

function inDecimal(operate: Arithmetic, method: Parameters<typeof onDecimals>[2]): Arithmetic {
  return (left, right) => {
    if (typeof left !== "number" || typeof right !== "number" || right === 0) return operate(left, right);
    let first = scaleOf(left);
    let second = scaleOf(right);
    if (first * second <= 1) return operate(left, right);
    if (method !== "times") first = second = Math.max(first, second);
    const one = Math.round(left * first);
    const other = Math.round(right * second);
    const units = operate(one, other);
    if (typeof units !== "number" || Math.max(Math.abs(one), Math.abs(other), Math.abs(units)) >= EXACT_BELOW) {
      return onDecimals(left, right, method);
    }
    return method === "div" ? units : units / (method === "times" ? first * second : first);
  };
}

export const ARITHMETIC: Record<string, Arithmetic> = {
  "+": inDecimal(add, "plus"),
  "-": inDecimal(subtract, "minus"),
  "*": inDecimal(multiply, "times"),
  "/": inDecimal(divide, "div"),
  "%": inDecimal(remainder, "mod"),
};
