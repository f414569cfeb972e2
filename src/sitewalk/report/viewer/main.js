// Joins the views to the data in the page, and to the state.

import { ChangesView } from "./changes.js";
import { listenToTheme, retitleForEdges, say, showView, viewNames } from "./chrome.js";
import { siteFromCrawl, unpack } from "./crawl.js";
import { byId } from "./dom.js";
import { siteFromEdges } from "./edges.js";
import { SiteMap } from "./map.js";
import { listenForFiles } from "./opener.js";
import { PagesView } from "./pages.js";
import { closePanelsOnEscape } from "./panel.js";
import { ProblemsView } from "./problems.js";
import { store } from "./state.js";
import { equipStaticTables } from "./static-tables.js";

// The views that are drawn here. The Overview and Manners are written into the page.
let views = {};
export const map = new SiteMap();

function load(site) {
  map.load(site);
  views = { map, pages: new PagesView(site) };
  if (site.problems) views.problems = new ProblemsView(site);
  if (site.changes) views.changes = new ChangesView(site);
  say(site.note);
}

function tidy(state) {
  if (!viewNames().includes(state.view)) return { view: viewNames()[0] };
  return views[state.view]?.tidy(state) ?? { view: state.view };
}

function draw(state) {
  showView(state);
  views[state.view]?.draw(state);
}

/** Paper gets more rows than a screen, and the Overview is followed by all the changes. */
function drawForPaper() {
  if (store.state.view === "overview") views.changes?.draw({}, { isOnPaper: true });
  views[store.state.view]?.draw(store.state, { isOnPaper: true });
}

listenToTheme(() => draw(store.state));
const { crawl, edges } = await unpack(byId("data").textContent);
load(crawl ? siteFromCrawl(crawl) : siteFromEdges(edges));
store.start({ tidy, draw });
equipStaticTables();
closePanelsOnEscape();

window.addEventListener("beforeprint", drawForPaper);
window.addEventListener("afterprint", () => draw(store.state));
listenForFiles((name, content) => {
  const site = siteFromEdges(content);
  retitleForEdges(name);
  load(site);
  if (crawl) say(`This is ${name}. Reload to return to the report. ${site.note ?? ""}`);
  store.go({ view: "map" });
});
