// What the browser's tab remembers across a reload, beside the address.

import { isSound } from "./documents.js";
import { store } from "./store.js";

const MOST_CHARACTERS = 4_000_000; // browsers hold about five million for a site

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`dovetile-${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    sessionStorage.setItem(`dovetile-${key}`, JSON.stringify(value));
  } catch {
    // Storage is full or switched off. The browser's history holds all but the last moment, and is newer.
    if (recall(key) !== null) sessionStorage.removeItem(`dovetile-${key}`);
  }
}

/** Keeps the store, with as many of the nearest steps of undo and redo as fit. */
export function saveStore(entry) {
  const { tab, documents } = store;
  let room = MOST_CHARACTERS - JSON.stringify(documents).length;
  const nearest = (steps) => {
    const tooFar = steps.findLastIndex((step) => {
      room -= JSON.stringify(step).length;
      return room < 0;
    });
    return steps.slice(tooFar + 1);
  };
  remember("store", { entry, tab, documents, past: nearest(store.past), future: nearest(store.future) });
}

/** Puts back what `saveStore` kept, and tells for which entry of the browser's history that was. */
export function restoreStore() {
  const { entry, ...kept } = recall("store") ?? {};
  const sound = ({ documents }) => Object.entries(documents).every((each) => !each[1] || isSound(each));
  if (!entry || ![kept, ...kept.past, ...kept.future].every(sound)) return null;
  Object.assign(store, kept);
  store.show(kept.tab);
  return entry;
}
