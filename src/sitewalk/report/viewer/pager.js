// Turns a table from one screenful of rows to another.

import { element } from "./dom.js";
import { cached } from "./state.js";
import { number } from "./text.js";

export class Pager {
  #previous = element("button", { onclick: () => this.turn(-1) }, "Previous");
  #next = element("button", { onclick: () => this.turn(1) }, "Next");
  #total = element("span");

  /** `onTurn` is given the number of the first row to show, from 1. */
  constructor(label, onTurn) {
    this.onTurn = onTurn;
    this.ranges = element("select", { ariaLabel: `Rows of ${label}` });
    this.ranges.onchange = () => onTurn(this.ranges.value);
    const parts = [this.#previous, this.ranges, this.#total, this.#next];
    this.element = element("div", { className: "pager" }, ...parts);
  }

  turn(step) {
    const option = this.ranges.options[this.ranges.selectedIndex + step];
    if (option) this.onTurn(option.value);
  }

  /** The buttons are never `disabled`, which would cost them the focus. */
  draw(first, size, total) {
    this.element.hidden = total <= size;
    this.#drawRanges(size, total);
    this.ranges.value = first + 1;
    this.#total.textContent = `of ${number(total)}`;
    this.#previous.ariaDisabled = String(first === 0);
    this.#next.ariaDisabled = String(first + size >= total);
  }

  #drawRanges = cached((size, total) => {
    this.ranges.replaceChildren();
    for (let first = 1; first <= total; first += size) {
      const last = Math.min(first + size - 1, total);
      this.ranges.append(new Option(`${number(first)}–${number(last)}`, first));
    }
  });
}
