// A move in words, with its sums written out.
import { count, listed, total } from "../lib/words.js";
import { byFace } from "../ui/dice.js";

export const sum = (numbers) =>
  numbers.length > 1 ? `${numbers.join(" + ")} = ${total(numbers)}` : `${numbers[0]}`;
export const faces = (dice) => byFace(dice).map((die) => die.face);

function whyBust(rules, dice) {
  if (rules.game === "rummyup") return "No dice fit.";
  const [first, second, red] = dice.map((die) => die.face);
  if (red) return `${sum([first, second])}, which is less than ${red}.`;
  if (first === second) return `Two unlucky ${first}s.`;
  const unlucky = [first, second].filter((face) => rules.unlucky.includes(face));
  return `${listed(unlucky)} ${unlucky.length > 1 ? "are" : "is"} unlucky.`;
}

function climbed(rules, move, who) {
  const [first, second, red] = move.roll.dice.map((die) => die.face);
  const black = first + second;
  if (move.roll.outcome === "stopped") {
    const text = `Level with the red die! ${who} banked the turn, and the score is ${move.score}.`;
    return { tone: "good", text, sums: [sum([first, second])] };
  }
  const isHarder = rules.difference_from && move.score >= rules.difference_from;
  const gain = isHarder ? black - red : black;
  const earlier = move.points - gain;
  return {
    text: red ? `${who} beat the red ${red}.` : `${who} rolled ${first} and ${second}.`,
    sums: [isHarder ? `${first} + ${second} − ${red} = ${gain}` : sum([first, second])],
    running: earlier ? `${earlier} + ${gain} = ` : null,
  };
}

function failed(rules, move, who, atRisk) {
  const why = whyBust(rules, move.roll.dice);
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
    text: `${who} kept ${isHot ? "all eleven dice" : count(move.dice.length, "die", "dice")}.`,
    sums: numbers.length > 1 ? [sum(numbers)] : [],
    running: numbers.length && earlier ? `${earlier} + ${total(numbers)} = ` : null,
  };
}

/**
 * The last move as `{text, tone?, shout?, sums?, running?}`, where `running` leads up to the points at risk.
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
  if (rules.game === "climbup") return climbed(rules, move, who);
  const verb = move.action === "take_over" ? "took over and rolled" : "rolled";
  return { text: `${who} ${verb} ${count(move.roll.dice.length, "die", "dice")}.` };
}

/** The rules in a few lines, for the settings in play. */
export function howToPlay(rules) {
  const bank = "Bank to keep your points, or roll again and risk them.";
  if (rules.game === "rummyup") {
    return [
      "Tap three or more dice that match (5 5 5) or count up (4 5 6). These are melds.",
      "Keep every die that fits. Later dice can join the melds you have.",
      `${bank} If no new die fits, you bust.`,
      "Keep all eleven for hot dice, and you may roll them all again.",
      rules.take_over && "When someone banks, the next player may take over their points and dice.",
      rules.hot_dice_duty && "Once in the game, you must roll on until hot dice or a bust.",
    ].filter(Boolean);
  }
  if (rules.unlucky) {
    const unlucky = listed(rules.unlucky, "disjunction");
    return [
      "Roll two dice and add them up.",
      bank,
      `Any ${unlucky} is a bust: this turn's points are gone.`,
      "The same unlucky number on both dice is a wipe-out: your score goes back to 0.",
    ];
  }
  return [
    "Add the two black dice. They must beat the red one.",
    bank,
    "Level with red banks your turn. Less is a bust, and less with a double is a wipe-out.",
    rules.difference_from && `From a score of ${rules.difference_from}, you earn black minus red.`,
  ].filter(Boolean);
}
