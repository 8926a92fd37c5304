// Settling a complaint: each use of a pupil's card, and what a parent may be given.
import { download, openPage } from "../lib/api.js";
import { when } from "../lib/times.js";
import { named } from "../lib/words.js";
import { Action, Ask, Grid, Paged } from "../ui/widgets.js";
import { html, useState } from "../vendor/preact.js";
import { Select } from "./parts.js";

const gameLink = ({ game, moves: { length } }, index) =>
  html`<div><a href="#/record/${game}">Game ${index + 1}: ${length} move${length > 1 ? "s" : ""}</a></div>`;

const COLUMNS = {
  "Sign-in": (row) => row.number,
  Began: (row) => when(row.started_at),
  Ended: (row) => (row.ended_at ? when(row.ended_at) : "Still open"),
  Played: ({ games }) => (games.length ? games.map(gameLink) : "No moves"),
};

export const SignIns = ({ id }) => html`<section class="card stack no-print">
  <h2>When was their card used?</h2>
  <p class="soft">Sign-ins are kept for a year. No device is stored, so this cannot say who held the card.</p>
  <${Paged} path="players/${id}/sign-ins/?page_size=10">${(rows) => html`
    <${Grid} label="Sign-ins" columns=${COLUMNS} rows=${rows} empty="No sign-in is on record." />`}
  <//>
</section>`;

export function ForParents({ game: { id, seats, can_report } }) {
  const [chosen, choose] = useState();
  const pupils = seats.map(({ player }) => player).filter((each) => can_report.includes(each.id));
  if (!pupils.length) return null;
  const pupil = pupils.find((each) => each.id === chosen) ?? pupils[0];
  const path = (page) => `games/${id}/${page}/?player=${pupil.id}`;
  return html`<${Ask} label="For a parent" submit="Open the report" onSubmit=${() => openPage(path("report"))}>
    <${Select} label="Pupil" options=${pupils.map((each) => [each.id, named(each)])} value=${pupil.id} onChange=${choose}
      hint="The report and the record name nobody else." />
    <${Action} onClick=${() => download(path("record"), `${pupil.name} ${id}.json`)}>Download their record<//>
  <//>`;
}
