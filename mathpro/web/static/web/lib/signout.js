// Ending a sign-in, here and in the device's other tabs.
import { post } from "./api.js";
import { countSignOut, session, signOuts } from "./session.js";

/** Revoke a sign-in. The device forgets it even if the server cannot be told. */
export function revoke(keys) {
  post("auth/logout/", undefined, { keys }).catch(() => {});
}

/** Each is called at a sign-out, and the token is revoked once what they return has settled. */
export const beforeSignOut = new Set();

/** End this tab's sign-in, if it has one. */
export function leave() {
  const held = session.get();
  if (!held) return;
  const finishing = Promise.allSettled([...beforeSignOut].map((finish) => finish()));
  session.set(null);
  finishing.then(() => revoke(held.keys));
}

export function signOut() {
  countSignOut(session.get().me);
  leave();
  location.replace("#/");
}

function followOtherTabs() {
  const held = session.get();
  if (held && signOuts(held.me) > (held.keys.signOuts ?? 0)) leave();
}

followOtherTabs();
for (const name of ["storage", "pageshow", "visibilitychange"])
  addEventListener(name, followOtherTabs);
