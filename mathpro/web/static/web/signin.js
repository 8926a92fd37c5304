// Signing in: a pupil by the code on their card, typed or scanned, and staff by password.
import { endToken, post, session, withRetries } from "./lib/api.js";
import { route, useAction } from "./lib/hooks.js";
import { Sample } from "./ui/dice.js";
import { Connection, Field, Form, Loading, Title, Trouble } from "./ui/widgets.js";
import { html, useEffect, useState } from "./vendor/preact.js";

const logIn = (credentials) => post("auth/login/", credentials, { token: null });
const dropCard = () => route.set({ ...route.get(), card: null });

function enter({ token, me }) {
  const previous = session.get();
  // Go to the first page, because the address may still name the previous child's game.
  if (me.role === "player") location.replace("#/");
  session.set({ token, me });
  dropCard();
  if (previous) endToken(previous.token);
}

function IsThisYou({ found, onNo }) {
  const { name, classroom_name, school_name } = found.me;
  function refuse() {
    endToken(found.token);
    onNo();
    dropCard();
  }
  return html`<div class="stack centre">
    <${Title}>Is this you?<//>
    <div class="name-tag">
      <strong>${name}</strong>
      <span>${[classroom_name, school_name].filter(Boolean).join(" · ")}</span>
    </div>
    <button class="primary big" onClick=${() => enter(found)}>Yes, that's me!</button>
    <button onClick=${refuse}>No, try again</button>
  </div>`;
}

function PupilForm({ onFound }) {
  return html`<${Form} submit="Let's play" tone="primary big"
    onSubmit=${async ({ code }) => onFound(await logIn({ code }))}>
    <h1>Ready to roll?</h1>
    <${Field} label="Type the code on your card" name="code" class="code" required maxlength="40"
      placeholder="ABC-DEF-GHJK" autocomplete="off" autocapitalize="characters"
      spellcheck=${false} hint="Or point your camera at the square on the card." />
  <//>`;
}

function StaffForm() {
  return html`<${Form} submit="Sign in" tone="primary big"
    onSubmit=${async (fields) => enter(await logIn(fields))}>
    <${Title}>Teachers<//>
    <${Field} label="Username" name="username" required autocomplete="username"
      autocapitalize="none" />
    <${Field} label="Password" name="password" type="password" required
      autocomplete="current-password" />
  <//>`;
}

export function SignIn({ card }) {
  const [found, setFound] = useState(null);
  const [isStaff, setStaff] = useState(false);
  const scan = useAction();
  useEffect(() => {
    if (card) scan.run(async () => setFound(await withRetries(() => logIn({ code: card }))));
  }, [card]);

  function body() {
    if (found) return html`<${IsThisYou} found=${found} onNo=${() => setFound(null)} />`;
    if (scan.busy) return html`<${Loading} />`;
    if (isStaff) return html`<${StaffForm} />`;
    return html`<${Trouble} error=${scan.error} /><${PupilForm} onFound=${setFound} />`;
  }

  return html`<${Connection} /><main class="door">
    <${Sample} of="black 8, green 9, red 10" look="hero" />
    <p class="wordmark">MathPro</p>
    <div class="card stack">${body()}</div>
    ${
      !found &&
      html`<button class="ghost" onClick=${() => setStaff(!isStaff)}>
        ${isStaff ? "I'm a pupil" : "I'm a teacher"}
      </button>`
    }
  </main>`;
}
