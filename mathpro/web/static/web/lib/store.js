/** A value that components can watch, with `useStore`. */
export function store(value) {
  const watchers = new Set();
  return {
    get: () => value,
    set(next) {
      if (next === value) return;
      value = next;
      for (const watcher of [...watchers]) watcher(value);
    },
    watch(watcher) {
      watchers.add(watcher);
      return () => watchers.delete(watcher);
    },
  };
}

// Values are kept in sessionStorage, which survives a reload but ends with the tab, because children
// share devices. If the browser forbids storage, nothing is kept and a reload signs the user out.
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is forbidden or full. The client works without it.
  }
}

export function forget(key) {
  try {
    sessionStorage.removeItem(key);
  } catch {
    // Storage is forbidden, so it holds nothing.
  }
}
