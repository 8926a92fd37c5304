// Stands in for the child. A real app would draw these questions, and wait for a tap.
import type { Schemas } from "./connection.js";

/** The server lists all that may be done, so choosing needs none of the rules. */
export function chooseMove(turn: Schemas["Turn"], version: number): Schemas["NewMoveRequest"] {
  if (turn.game === "rummyup") {
    const [richest] = turn.choices.toSorted((a, b) => b.points - a.points);
    if (richest) return { action: "keep", dice: richest.dice, version };
  }
  return { action: turn.legal.includes("bank") ? "bank" : "roll", version };
}

export function workOut({ terms, operator }: Schemas["Sum"]): number {
  return terms.reduce((total, term) => (operator === "+" ? total + term : total - term));
}
