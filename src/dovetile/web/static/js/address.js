// Keeps the store in the address, and the address in the store.

import { latestOnly } from "./api.js";
import { fromLink, toLink } from "./link.js";
import { store } from "./store.js";
import { complain, toast } from "./ui/toast.js";

const LONGEST = 1_000_000; // characters; Firefox takes no longer address
const PAUSE_MS = 320; // Safari allows a hundred changes of address in thirty seconds

const KEPT = "dovetile-reload";

let rescued = null;

const TOO_LARGE = "This puzzle is too large for a link. A reload keeps it; to share it, download it.";

/** Takes the documents in the address, or those of this history entry where they were too large for it. */
export async function readAddress() {
  try {
    rescued = takeAfterReload();
    const found = rescued ?? (location.hash.length > 1 ? await fromLink(location.hash) : history.state);
    if (!found) return;
    store.tab = found.tab;
    for (const [tab, document] of Object.entries(found.documents)) store.edit(tab, document);
  } catch (error) {
    complain(error);
  }
}

export function followStore() {
  addEventListener("hashchange", readAddress);
  addEventListener("pagehide", keepForReload);
  const write = latestOnly(writeAddress);
  store.listen(write);
  if (rescued) write();
}

async function writeAddress() {
  const { tab, documents } = store;
  if (!documents[tab]) return;
  const link = await toLink(tab, documents);
  if (link.length <= LONGEST) {
    history.replaceState(null, "", link);
  } else {
    if (!history.state) toast(TOO_LARGE);
    history.replaceState({ tab, documents }, "", location.pathname);
  }
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
}

/** A reload may come between an edit and its arrival in the address. */
function keepForReload() {
  const { tab, documents } = store;
  if (!documents[tab]) return;
  try {
    sessionStorage.setItem(KEPT, JSON.stringify({ tab, documents }));
  } catch {
    // Storage is full or switched off, and the address holds all but the last moment.
  }
}

function takeAfterReload() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEPT));
    sessionStorage.removeItem(KEPT);
    return performance.getEntriesByType("navigation")[0]?.type === "reload" ? kept : null;
  } catch {
    return null;
  }
}

/** Copies a link to the tab on show, without the other tabs' documents. */
export async function copyLink() {
  const link = await toLink(store.tab, { [store.tab]: store.documents[store.tab] });
  if (link.length > LONGEST) return toast(TOO_LARGE);
  try {
    await navigator.clipboard.writeText(new URL(link, location.href).href);
    toast("Link copied. It opens wherever Dovetile is running.");
  } catch {
    toast("The browser would not copy. The address bar holds the same link.");
  }
}
