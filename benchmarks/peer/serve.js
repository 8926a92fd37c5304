// boardgame.io serving Pig, the nearest plain game to ClimbUp, with every move stored in PostgreSQL.
const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");

const MOVES_PER_GAME = 60;

function finishTurn(G, events) {
  G.atRisk = 0;
  events.endTurn();
}

const game = {
  name: "pig",
  setup: () => ({ banked: [0, 0], atRisk: 0, made: 0 }),
  endIf: ({ G }) => (G.made < MOVES_PER_GAME ? undefined : { banked: [...G.banked] }),
  moves: {
    roll: ({ G, events, random }) => {
      G.made++;
      const face = random.D6();
      if (face > 1) G.atRisk += face;
      else finishTurn(G, events);
    },
    bank: ({ G, events, playerID }) => {
      G.made++;
      G.banked[playerID] += G.atRisk;
      finishTurn(G, events);
    },
  },
};

const store = new PostgresStore(process.env.DATABASE_URL, { logging: false });
const loopback = { host: "127.0.0.1", port: Number(process.env.PORT) };
Server({ games: [game], db: store, origins: [] })
  .run({ port: loopback })
  .then(() => process.send("listening"));
