// What surrounds the views: their tabs, the message bar and the theme.

import { byId, holdsFocus, isOnScreen } from "./dom.js";
import { addressOf } from "./state.js";

const tabs = () => [...document.querySelectorAll("nav a")];
const lastFocus = new Map(); // by view
let shown = null;

document.addEventListener("focusin", ({ target }) => {
  lastFocus.set(target.closest(".view"), target);
});

export const viewNames = () => tabs().map((tab) => tab.dataset.view);

/** A tab leads back to its view as it was left, and the focus returns to where it was in there. */
export function showView(state) {
  const [before, after] = [shown, byId(state.view)];
  for (const tab of tabs()) {
    tab.ariaCurrent = tab.dataset.view === state.view ? "page" : null;
    if (tab.ariaCurrent) tab.href = addressOf(state);
  }
  if (before === after) return;
  const movesFocus = before && holdsFocus(before);
  for (const view of document.querySelectorAll(".view")) view.hidden = view !== after;
  shown = after;
  if (movesFocus) (isOnScreen(lastFocus.get(after)) ? lastFocus.get(after) : after).focus();
}

/** An edges file has only a map and pages. */
export function retitleForEdges(name) {
  for (const part of document.querySelectorAll("[data-crawl-only]")) part.remove();
  for (const tab of tabs()) tab.href = `#${tab.dataset.view}`;
  byId("name").textContent = name;
  document.title = `${name} · site report`;
}

export function say(text) {
  const bar = byId("message");
  bar.querySelector("span").textContent = text ?? "";
  bar.querySelector("button").onclick = () => {
    say(null);
    byId("open").focus();
  };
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
