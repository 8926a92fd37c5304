// Uploading a roster: a preview first, which changes nothing.
import { post } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { count, listed } from "../lib/words.js";
import { Action, Field, Grid, Loading, Trouble } from "../ui/widgets.js";
import { html, useState } from "../vendor/preact.js";
import { Heading, Select } from "./parts.js";

const SHOWN = 200;
const COLUMNS = {
  first_name: "First name",
  last_name: "Last name",
  name: "Whole name",
  classroom_name: "Class",
  year: "Year",
  student_id: "Student ID",
};
const NAMESAKES = [
  ["", "Ask me"],
  ["move", "It is the same pupil: move them"],
  ["add", "It is another pupil: add them"],
];

function upload(file, { classroom, encoding, namesakes, ...headers }, isPreview) {
  const form = new FormData();
  const columns = Object.fromEntries(Object.entries(headers).filter(([, header]) => header));
  const fields = { file, classroom, encoding, namesakes, columns: JSON.stringify(columns) };
  for (const [name, value] of Object.entries(fields)) if (value) form.set(name, value);
  form.set("dry_run", isPreview);
  return post("rosters/", form);
}

function Options({ options, setOptions, isOpen }) {
  const set = (name, value) => setOptions({ ...options, [name]: value });
  const field = (name, label, hint) => html`<${Field} label=${label} hint=${hint} maxlength="100"
    onChange=${(event) => set(name, event.target.value.trim())} />`;
  return html`<details open=${isOpen || undefined}>
    <summary>Something read wrongly?</summary>
    <div class="stack">
      <p class="soft">Type the heading that your file uses for any of these.</p>
      <div class="fields">
        ${Object.entries(COLUMNS).map(([name, label]) => field(name, label))}
        ${field("encoding", "Text encoding", "Such as windows-1251")}
        <${Select} label="A known name in a new class" options=${NAMESAKES}
          value=${options.namesakes ?? ""} onChange=${(value) => set("namesakes", value)} />
      </div>
    </div>
  </details>`;
}

const Counts = ({ report: { created, updated, unchanged } }) => html`<p class="ledger">
  <span><b>${created}</b> new</span>
  <span><b>${updated}</b> changed</span>
  <span><b>${unchanged}</b> already here</span>
</p>`;

function change({ change, previous }) {
  const was = Object.values(previous).filter(Boolean);
  if (change === "created") return html`<span class="tag good">New</span>`;
  if (change !== "updated") return null;
  return html`<span class="tag warn">Changed</span> ${was.length > 0 && `was ${listed(was)}`}`;
}

const PREVIEW = {
  Name: (pupil) => html`${pupil.first_name} <b>${pupil.last_name}</b>`,
  Class: (pupil) => pupil.classroom_name,
  Year: (pupil) => pupil.year,
  ID: (pupil) => pupil.student_id,
  Change: change,
};

function Preview({ report, onImport }) {
  const { players, warnings, ignored_columns, new_classrooms } = report;
  const classless = players.filter((pupil) => !pupil.classroom_name).length;
  const rows = [...players].sort((a, b) => (a.change === "unchanged") - (b.change === "unchanged"));
  const notes = [
    classless > 0 &&
      `${count(classless, "pupil")} without a class: name one above, for their cards.`,
    ...warnings.map(({ row, message }) => (row ? `Row ${row}: ${message}` : message)),
  ].filter(Boolean);
  return html`<section class="card stack">
    <div class="row spread">
      <h2>Preview</h2>
      <${Action} class="primary" onClick=${onImport}>Import ${count(players.length, "pupil")}<//>
    </div>
    <${Counts} report=${report} />
    ${notes.length > 0 && html`<div class="note tall">${notes.map((note) => html`<p>${note}</p>`)}</div>`}
    ${new_classrooms.length > 0 && html`<p>New classes: ${listed(new_classrooms)}.</p>`}
    ${ignored_columns.length > 0 && html`<p>Not read, and not kept: ${listed(ignored_columns)}.</p>`}
    <${Grid} label="Preview" columns=${PREVIEW} rows=${rows.slice(0, SHOWN).map(({ id, ...row }) => row)} />
    ${rows.length > SHOWN && html`<p class="soft">And ${rows.length - SHOWN} more.</p>`}
  </section>`;
}

const Done = ({ report }) => html`<section class="card stack">
  <h2 role="status">Your pupils are in</h2>
  <${Counts} report=${report} />
  <div class="row">
    <a class="button primary" href="#/cards">Print cards</a>
    <a class="button" href="#/plan">Plan a tournament</a>
  </div>
</section>`;

export function Import() {
  const [{ file, picks }, setFile] = useState({ picks: 0 });
  const [options, setOptions] = useState({});
  const [done, setDone] = useState(null);
  const preview = useLoad(
    // Catching the error stops useLoad's retries: the file may be large, or have changed on disk.
    async () => file && upload(file, options, true).catch((error) => ({ error })),
    [picks, options],
  );
  const error = preview.data?.error;

  function pick(event) {
    setFile({ file: event.target.files[0], picks: picks + 1 });
  }

  function outcome() {
    if (!file || error) return null;
    if (!preview.data) return html`<${Loading} />`;
    const save = async () => setDone(await upload(file, options, false));
    return html`<${Preview} report=${preview.data} onImport=${save} />`;
  }

  const heading = html`<${Heading} title="Upload a roster"
    about="You see a preview first. Uploading the same list again adds nobody twice." />`;
  if (done) return html`${heading}<${Done} report=${done} />`;
  return html`${heading}
    <section class="card stack">
      <label class="field drop">
        <span>The office's list of pupils</span>
        <input type="file" onChange=${pick} onClick=${(event) => Object.assign(event.target, { value: "" })} />
        <small>Excel (.xlsx), CSV, a OneRoster zip, or plain text with one name to a line</small>
      </label>
      <${Trouble} error=${error} />
      <div class="fields">
        <${Field} label="Class, if the list names none" maxlength="100"
          onChange=${(event) => setOptions({ ...options, classroom: event.target.value.trim() })} />
      </div>
      <${Options} options=${options} setOptions=${setOptions} isOpen=${error?.status === 400} />
    </section>
    ${outcome()}`;
}
