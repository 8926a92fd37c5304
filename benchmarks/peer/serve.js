// boardgame.io serving Pig, the nearest plain game to ClimbUp, with every move stored in PostgreSQL.
const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");

function finishTurn(G, events) {
  G.atRisk = 0;
  events.endTurn();
}

const game = {
  name: "pig",
  setup: ({ ctx }, { moves }) => ({ banked: Array(ctx.numPlayers).fill(0), atRisk: 0, left: moves }),
  endIf: ({ G }) => (G.left > 0 ? undefined : { banked: [...G.banked] }),
  moves: {
    roll: ({ G, events, random }) => {
      G.left--;
      const face = random.D6();
      if (face > 1) G.atRisk += face;
      else finishTurn(G, events);
    },
    bank: ({ G, events, playerID }) => {
      G.left--;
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
