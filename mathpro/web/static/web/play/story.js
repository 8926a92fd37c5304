// A move in words, with its sums written out.
import { count, sum, total } from "../lib/words.js";
import { byFace } from "../ui/dice.js";
import { rulebook } from "./rulebook.js";

export const faces = (dice) => byFace(dice).map((die) => die.face);

function failed(rules, move, who, atRisk) {
  const why = rulebook(rules).whyBust(
    rules,
    move.roll.dice.map((die) => die.face),
  );
  if (move.roll.outcome === "wipe_out") {
    return { tone: "bad", shout: "Wipe-out!", text: `${why} ${who} went back to 0.` };
  }
  const loss = atRisk
    ? `${who} lost ${count(atRisk, "point")}.`
    : `${who} scored nothing this turn.`;
  return { tone: "bad", shout: "Bust!", text: `${why} ${loss}` };
}

function kept(game, move, who, before) {
  const known = before?.turn.rolled ?? game.turn?.kept ?? [];
  const numbers = faces(known.filter((die) => move.dice.includes(die.id)));
  const earlier = move.points - total(numbers);
  const isHot = game.turn?.kept.length === 0;
  return {
    tone: isHot ? "good" : null,
    shout: isHot ? "Hot dice!" : null,
    text: `${who} kept ${isHot ? rulebook(game.rules).allDice : count(move.dice.length, "die", "dice")}.`,
    sums: numbers.length > 1 ? [sum(numbers)] : [],
    running: numbers.length && earlier ? `${earlier} + ${total(numbers)} = ` : null,
  };
}

/**
 * The last move as `{text, tone?, shout?, sums?, running?}`. `running` is the start of a sum, such
 * as "12 + 7 = ", that is drawn in front of the points at risk.
 * `before` is the position a move earlier, which a page that has just loaded does not have.
 */
export function describeMove(game, before, nameOf) {
  const { last_move: move, rules } = game;
  if (!move) return { text: "Roll the dice to begin." };
  const who = nameOf(move.seat);
  const outcome = move.roll?.outcome;
  if (move.action === "resign") return { text: `${who} left the game.` };
  if (move.action === "keep") return kept(game, move, who, before);
  if (move.action === "timeout") {
    const harm = outcome === "wipe_out" ? "The clock's roll was a wipe-out. " : "";
    return { tone: "bad", text: `${who} ran out of time. ${harm}The score is ${move.score}.` };
  }
  if (move.action === "bank") {
    const earlier = before?.seats[move.seat].score;
    const gain = before ? count(move.score - earlier, "point") : "the points";
    const sums = earlier ? [sum([earlier, move.score - earlier])] : [];
    return { tone: "good", shout: "Safe!", text: `${who} banked ${gain}.`, sums };
  }
  if (outcome === "bust" || outcome === "wipe_out") {
    return failed(rules, move, who, before?.turn.points);
  }
  return rulebook(rules).describeRoll(rules, move, who);
}
