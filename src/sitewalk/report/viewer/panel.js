// A panel of details beside a view. It takes the focus, and gives it back when it closes.

import { element, holdsFocus, isOnScreen } from "./dom.js";
import { store } from "./state.js";

export function closePanelsOnEscape() {
  document.addEventListener("keydown", (event) => {
    const { page, problem } = store.state;
    if (event.key !== "Escape" || !(page || problem)) return;
    event.preventDefault(); // or a search box would be emptied too
    store.change({ page: null, problem: null });
  });
}

export class Panel {
  #opener = null;

  /** `field` is the state's field that opens it. `fallback` gives an element to focus. */
  constructor(aside, field, fallback) {
    Object.assign(this, { aside, fallback });
    this.closeButton = element("button", { className: "close", ariaLabel: "Close" }, "×");
    this.closeButton.onclick = () => store.change({ [field]: null });
    aside.hidden = true;
  }

  show(parts, { takesFocus = true } = {}) {
    const { aside } = this;
    if (!aside.contains(document.activeElement)) this.#opener = document.activeElement;
    aside.replaceChildren(this.closeButton, ...parts.filter(Boolean));
    aside.hidden = false;
    aside.scrollTop = 0;
    if (takesFocus) aside.focus();
  }

  hide() {
    const { aside } = this;
    const hadFocus = !aside.hidden && holdsFocus(aside);
    aside.hidden = true;
    if (!hadFocus) return;
    const isInView = aside.parentElement.contains(this.#opener?.parentElement ?? null);
    (isInView && isOnScreen(this.#opener) ? this.#opener : this.fallback()).focus();
  }
}
