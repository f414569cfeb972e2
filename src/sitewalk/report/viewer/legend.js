// The map's legend. It counts what is shown, and picking a group shows only that.

import { SCHEMES, picksOf } from "./colours.js";
import { csvButton } from "./csv.js";
import { byId, element } from "./dom.js";
import { PAGE_FIELDS } from "./page-list.js";
import { cached, store } from "./state.js";
import { number } from "./text.js";

export class Legend {
  constructor() {
    const shown = () => this.scene.site.byRank.filter((node) => this.scene.isShown[node.row]);
    byId("legend").after(csvButton("map", PAGE_FIELDS, shown, "CSV of what is shown"));
  }

  draw(scene, state) {
    this.scene = scene;
    const { field, groups } = scene.colouring;
    this.#buttons(scene.colouring).forEach((button, at) => {
      const { value, members } = groups[at];
      const shown = members.filter((node) => scene.isShown[node.row]).length;
      button.ariaPressed = String(state[field] === value);
      button.classList.toggle("absent", shown === 0);
      button.querySelector("small").textContent = number(shown);
    });
    this.#drawPicks(scene.site, ...picksOf(state));
  }

  #buttons = cached(({ field, groups }) => {
    const buttons = groups.map(({ value, name, colour }) => {
      const swatch = element("i");
      swatch.style.background = colour;
      const onclick = () => store.change({ [field]: store.state[field] === value ? null : value });
      return element("button", { onclick }, swatch, element("span", {}, name), element("small"));
    });
    byId("legend").replaceChildren(...buttons.map((button) => element("li", {}, button)));
    return buttons;
  });

  /** A pick outlasts its colouring, so it is named above the legend too. */
  #drawPicks = cached((site, ...values) => {
    const buttons = Object.values(SCHEMES).map(({ field, groupOf }, at) => {
      if (!values[at]) return null;
      const group = site.nodes.map(groupOf).find(({ value }) => value === values[at]);
      const text = `Only ${group?.name ?? values[at]} ×`;
      const onclick = () => {
        byId("surface").focus();
        store.change({ [field]: null });
      };
      return element("button", { onclick, title: "Show all again" }, text);
    });
    byId("picks").replaceChildren(...buttons.filter(Boolean));
  });
}
