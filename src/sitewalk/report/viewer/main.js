// Joins the views to the data in the page.

import { goTo, listenToTabs, listenToTheme, retitleForEdges, say } from "./chrome.js";
import { siteFromCrawl, unpack } from "./crawl.js";
import { byId } from "./dom.js";
import { siteFromEdges } from "./edges.js";
import { SiteMap } from "./map.js";
import { listenForFiles } from "./opener.js";
import { PagesView } from "./pages.js";
import { ProblemsView } from "./problems.js";

export const map = new SiteMap();
const views = [map, new PagesView(reveal), new ProblemsView({ reveal })];

function reveal(page) {
  if (!page.isMapped) return say(`${page.url} is not on the map.`);
  say("");
  goTo("map");
  map.reveal(page);
}

function load(site) {
  for (const view of views) view.load(site);
}

listenToTheme(() => map.recolour());
const { crawl, edges } = await unpack(byId("data").textContent);
load(crawl ? siteFromCrawl(crawl) : siteFromEdges(edges));
listenToTabs();

listenForFiles((name, content) => {
  say("");
  retitleForEdges(name);
  goTo("map");
  load(siteFromEdges(content));
});
for (const link of document.querySelectorAll("[data-row]")) {
  link.onclick = () => reveal(map.scene.site.pages[link.dataset.row]);
}
