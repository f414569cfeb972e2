// What surrounds the views: their tabs, the message bar and the theme.

import { byId } from "./dom.js";

const tabs = () => [...document.querySelectorAll("nav a")];

/** The address names the view, so the back button and bookmarks work. */
export function listenToTabs() {
  window.addEventListener("hashchange", showNamedView);
  showNamedView();
}

export function goTo(view) {
  location.hash = view;
  showNamedView();
}

function showNamedView() {
  const current = tabs().find((tab) => tab.hash === location.hash) ?? tabs()[0];
  for (const tab of tabs()) tab.ariaCurrent = tab === current ? "page" : null;
  for (const view of document.querySelectorAll(".view")) {
    view.hidden = `#${view.id}` !== current.hash;
  }
}

/** An edges file has no overview and no problems. */
export function retitleForEdges(name) {
  for (const tab of document.querySelectorAll("[data-crawl-only]")) tab.remove();
  byId("name").textContent = name;
  document.title = `${name} · site report`;
}

export function say(text) {
  const bar = byId("message");
  bar.querySelector("span").textContent = text;
  bar.querySelector("button").onclick = () => say("");
  bar.hidden = !text;
}

/** The theme follows the system's until the reader picks one. */
export function listenToTheme(onChange) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const apply = (isDark) => {
    root.classList.toggle("dark", isDark);
    onChange();
  };
  root.classList.toggle("dark", system.matches);
  system.onchange = () => apply(system.matches);
  byId("theme").onclick = () => apply(!root.classList.contains("dark"));
}
