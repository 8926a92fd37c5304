// Finding a pupil, the classes, and one class.
import { get, list, patch, post } from "../lib/api.js";
import { go, useLoad } from "../lib/hooks.js";
import { count } from "../lib/words.js";
import { Ask, Field, Grid, Loaded } from "../ui/widgets.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { byName, Heading, Paged, PupilLink } from "./parts.js";

const TYPING_MS = 250;

export const NameFields = ({ pupil = {} }) => html`
  <${Field} label="First name" name="first_name" required maxlength="100"
    defaultValue=${pupil.first_name} />
  <${Field} label="Last name" name="last_name" maxlength="100" defaultValue=${pupil.last_name} />`;

const ClassFields = ({ classroom = {} }) => html`
  <${Field} label="Class name" name="name" required maxlength="100" defaultValue=${classroom.name} />
  <${Field} label="Year" name="year" maxlength="100" defaultValue=${classroom.year} />`;

function Pupils({ rows, classrooms, empty }) {
  const classOf = (pupil) => classrooms.find(({ id }) => id === pupil.classroom)?.name;
  const columns = {
    Name: PupilLink,
    ...(classrooms && { Class: classOf }),
    "On the board": (pupil) => pupil.alias,
    ID: (pupil) => pupil.student_id,
  };
  return html`<${Grid} label="Pupils" columns=${columns} rows=${rows} empty=${empty} />`;
}

function Search({ classrooms }) {
  const [typed, setTyped] = useState("");
  const [words, setWords] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setWords(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return html`<section class="card stack">
    <${Field} label="Find a pupil" type="search" maxlength="100" placeholder="Name, ID or alias"
      onInput=${(event) => setTyped(event.target.value)} />
    ${
      words &&
      html`<${Paged} path="players/?page_size=20&search=${encodeURIComponent(words)}">
        ${(rows) => html`<${Pupils} rows=${rows} classrooms=${classrooms} empty="Nobody matches." />`}
      <//>`
    }
  </section>`;
}

const CLASS_COLUMNS = {
  Class: ({ id, name }) => html`<a href="#/class/${id}">${name}</a>`,
  Year: (classroom) => classroom.year,
  "#Pupils": (classroom) => classroom.pupils,
  "#Cards": ({ id }) => html`<a class="button small" href="#/cards/${id}">Print</a>`,
};

export function Classes() {
  const loaded = useLoad(() => list("classrooms/"), []);
  const add = async (fields) => go("class", (await post("classrooms/", fields)).id);
  return html`<${Heading} title="Pupils">
      <a class="button primary" href="#/import">Upload a roster</a>
      <a class="button" href="#/cards">Print all cards</a>
      <${Ask} label="Add a class" onSubmit=${add}><${ClassFields} /><//>
    <//>
    <${Loaded} from=${loaded}>${(classrooms) => html`
      <${Search} classrooms=${classrooms} />
      <section class="card">
        <${Grid} label="Classes" columns=${CLASS_COLUMNS} rows=${byName(classrooms)}
          empty="No classes yet. Upload a roster, and they are made for you." />
      </section>`}
    <//>`;
}

export function Classroom({ id }) {
  const path = `classrooms/${id}/`;
  const loaded = useLoad(() => Promise.all([get(path), list(`players/?classroom=${id}`)]), [id]);
  const add = (fields) => post("players/", { ...fields, classroom: id }).then(loaded.reload);
  const rename = (fields) => patch(path, fields).then(loaded.reload);
  return html`<${Loaded} from=${loaded}>${([classroom, pupils]) => html`
    <${Heading} title=${classroom.name} about=${count(classroom.pupils, "pupil")}>
      <a class="button primary" href="#/cards/${id}">Print cards</a>
      <${Ask} label="Add a pupil" onSubmit=${add}><${NameFields} /><//>
      <${Ask} label="Edit" title="Edit the class" submit="Save" onSubmit=${rename}>
        <${ClassFields} classroom=${classroom} />
      <//>
      <${Ask} label="Sign the class out" onSubmit=${() => post(`${path}logout/`)}>
        <p>Every pupil in ${classroom.name} is signed out. Their cards and games are kept.</p>
      <//>
    <//>
    <section class="card"><${Pupils} rows=${pupils} empty="Nobody is in this class yet." /></section>`}
  <//>`;
}
