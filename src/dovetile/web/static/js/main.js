// Starts the page, and shows the view of whichever tab the store names.

import { followStore, readAddress } from "./address.js";
import { makeBar } from "./bar.js";
import { isSame } from "./documents.js";
import { set } from "./dom.js";
import { JigsawView } from "./jigsaw/view.js";
import { listenForKeys } from "./keys.js";
import { acceptDrops } from "./opening.js";
import { PackView } from "./pack/view.js";
import { PlaneView } from "./plane/view.js";
import { store } from "./store.js";
import { restoreTheme } from "./theme.js";
import { complain } from "./ui/toast.js";

restoreTheme();

const views = { pack: new PackView(), plane: new PlaneView(), jigsaw: new JigsawView() };
const shown = {};

async function startTab() {
  const { tab } = store;
  if (store.documents[tab]) return;
  const first = await views[tab].firstDocument();
  if (!store.documents[tab]) store.amend(tab, first);
}

function render() {
  for (const [tab, view] of Object.entries(views)) {
    const current = store.documents[tab];
    view.element.hidden = tab !== store.tab || !current;
    if (current === shown[tab]) continue;
    const before = shown[tab];
    shown[tab] = current;
    if (!current) {
      view.side.desk.clear(); // Undo took back the link that had filled this tab
      continue;
    }
    if (!before || !isSame(before, current)) view.show(current);
    if (before?.title !== current.title) view.side.showTitle(current.title);
  }
  document.title = [store.documents[store.tab]?.title, "Dovetile"].filter(Boolean).join(" · ");
  startTab().catch(complain);
}

for (const [tab, view] of Object.entries(views)) {
  set(view.element, { id: `${tab}-view`, role: "tabpanel", "aria-labelledby": `${tab}-tab`, hidden: true });
  document.querySelector("main").append(view.element);
}
makeBar(document.querySelector("header"), views);
listenForKeys(views);
acceptDrops();
await readAddress();
await startTab().catch(complain);
store.listen(render);
render();
followStore();
