// Every way to play, for choosing one.
export const VARIANTS = [
  {
    name: "ClimbUp",
    about: "Add two dice. Look out for 2!",
    dice: "black 5, black 8",
    rules: { game: "climbup", variant: "basic" },
  },
  {
    name: "Unlucky 13",
    about: "ClimbUp with bigger numbers",
    dice: "black 11, black 13",
    rules: { game: "climbup", variant: "unlucky_13" },
  },
  {
    name: "Six Seven",
    about: "ClimbUp with two unlucky numbers",
    dice: "black 6 advanced, black 7 advanced",
    rules: { game: "climbup", variant: "six_seven" },
  },
  {
    name: "Subtraction",
    about: "Black must beat red",
    dice: "black 5, black 4, red 7 advanced",
    rules: { game: "climbup", variant: "subtraction" },
  },
  {
    name: "Subtraction Plus",
    about: "From 80 on, score black minus red",
    dice: "black 9, black 6, red 11",
    rules: { game: "climbup", variant: "subtraction", difference_from: 80 },
  },
  {
    name: "Rummy Up",
    about: "Find groups and runs in eleven dice",
    dice: "green 4, red 5, black 6",
    rules: { game: "rummyup" },
  },
  {
    name: "Rummy Up Take-over",
    about: "Carry on from the last player's dice",
    dice: "red 9, green 9, black 9",
    rules: { game: "rummyup", take_over: true },
  },
];

/** As the `turns` setting. Without it, a game is a race to its usual target. */
export const LENGTHS = [
  [2, "2 turns"],
  [4, "4 turns"],
  [null, "Race"],
];
