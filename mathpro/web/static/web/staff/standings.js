// The standings by pupil and by class, to read or download.
import { download, get, list } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { dated } from "../lib/times.js";
import { number } from "../lib/words.js";
import { Action, Grid, Loaded } from "../ui/widgets.js";
import { html, useState } from "../vendor/preact.js";
import { byName, PupilLink, REFRESH_MS, Select } from "./parts.js";

const SHOWN = 100;
const TIEBREAKS = { buchholz: "Opponents' points", sonneborn_berger: "Strength of wins" };

function pupilColumns([first]) {
  const tiebreaks = (first?.tiebreaks ?? []).map(({ name }, index) => [
    `#${TIEBREAKS[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ")}`,
    (row) => row.tiebreaks[index].value,
  ]);
  return {
    "#Rank": (row) => row.rank,
    Pupil: (row) => html`<${PupilLink} ...${row.player} /> <small>${row.classroom_name}</small>`,
    "#Points": (row) => html`<b>${number(row.points)}</b>`,
    ...Object.fromEntries(tiebreaks),
  };
}

const CLASS_COLUMNS = {
  "#Rank": (row) => row.rank,
  Class: (row) => row.name,
  "#Average": (row) => html`<b>${number(row.points, 1)}</b>`,
  "#Played": (row) => row.entrants,
};

export function Standings({ tournament: { id, name, status } }) {
  const [classroom, setClassroom] = useState("");
  const pupils = `tournaments/${id}/standings/?${classroom && `classroom=${classroom}&`}`;
  const classes = `tournaments/${id}/class-standings/`;
  const loaded = useLoad(
    () => Promise.all([get(`${pupils}page_size=${SHOWN}`), list(classes)]),
    [pupils, status],
    status === "running" ? 2 * REFRESH_MS : 0,
  );
  return html`<${Loaded} from=${loaded}>${([page, classRows]) => html`
    <div class="row spread bottom">
      <${Select} label="Class" value=${classroom} onChange=${setClassroom}
        options=${[["", "Everyone"], ...byName(classRows).map((row) => [row.classroom, row.name])]} />
      <div class="row">
        <${Action} class="primary" onClick=${() => download(`${pupils}format=csv`, dated(name, "csv"))}>
          Download results
        <//>
        <${Action} onClick=${() => download(`${classes}?format=csv`, dated(`${name}, by class`, "csv"))}>
          By class
        <//>
      </div>
    </div>
    <div class="columns wide-first">
      <div>
        <${Grid} label="Standings" columns=${pupilColumns(page.results)} rows=${page.results}
          empty="Nobody is entered yet." />
        ${page.next && html`<p class="soft">These are the first ${SHOWN}. The download has everyone.</p>`}
      </div>
      <${Grid} label="Class standings" columns=${CLASS_COLUMNS} rows=${classRows} />
    </div>`}
  <//>`;
}
