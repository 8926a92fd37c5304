// The tournaments, and the three steps to a school's first.
import { list } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { gameName } from "../lib/presets.js";
import { ending } from "../lib/words.js";
import { Loaded } from "../ui/widgets.js";
import { html } from "../vendor/preact.js";
import { Backups } from "./backups.js";
import { Heading, Status } from "./parts.js";
import { ZoneOffer } from "./school.js";

const STEPS = [
  ["Add your pupils", "Upload the office's list, just as it is.", "import", "Upload a roster"],
  ["Print their cards", "Each child signs in with a code or a QR code.", "cards", "Print cards"],
  ["Hold a tournament", "Pick a game and press Start. The rest runs itself.", "plan", "Plan it"],
];

function FirstSteps() {
  const { data } = useLoad(() => list("classrooms/"), []);
  const due = data?.length ? "plan" : "import";
  return html`<ol class="steps">${STEPS.map(
    ([title, about, path, label]) => html`<li class="card stack">
      <h2>${title}</h2>
      <p>${about}</p>
      <a class="button ${path === due ? "primary" : ""}" href="#/${path}">${label}</a>
    </li>`,
  )}</ol>`;
}

const Summary = ({ tournament }) => html`<section class="card stack tight">
  <div class="row spread">
    <h2><a href="#/tournament/${tournament.id}">${tournament.name}</a></h2>
    <${Status} of=${tournament} />
  </div>
  <p class="soft">
    ${gameName(tournament.rules)} · ${ending(tournament.rules)}
    ${tournament.current_round > 0 && ` · round ${tournament.current_round} of ${tournament.rounds}`}
  </p>
</section>`;

export function Home({ me }) {
  const loaded = useLoad(() => list("tournaments/"), [], 15_000);
  return html`<${Heading} title="Tournaments" about=${me.school_name}>
      <a class="button primary" href="#/plan">New tournament</a>
    <//>
    ${me.role === "organiser" && html`<${ZoneOffer} /><${Backups} />`}
    <${Loaded} from=${loaded}>${(tournaments) =>
      tournaments.length
        ? tournaments.map((each) => html`<${Summary} key=${each.id} tournament=${each} />`)
        : html`<${FirstSteps} />`}
    <//>`;
}
