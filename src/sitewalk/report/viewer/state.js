// All that the reader has chosen: a view and its fields, as in #problems?severity=error&sort=url.
// Controls only ever change this state, and each view is drawn from it. It is kept in the address,
// so a view can be linked to, and Back and reload bring it back.

class Store {
  state = { view: "" };

  /** `tidy` takes out of a state what cannot be shown, such as a page that a filter hides. */
  start({ tidy, draw }) {
    Object.assign(this, { tidy, draw });
    window.addEventListener("hashchange", () => this.#commit(stateAt(location.hash), true));
    document.addEventListener("click", (event) => this.#followLink(event));
    this.#commit(stateAt(location.hash), true);
  }

  go(state) {
    this.#commit(state, false);
  }

  /** A field that is set to nothing goes back to its default. */
  change(fields) {
    this.#commit({ ...this.state, ...fields }, false);
  }

  /** For typing and sliding, where Back should undo the whole and not each step. */
  adjust(field, value, others = {}) {
    const isUnderWay = Boolean(value && this.state[field]);
    this.#commit({ ...this.state, ...others, [field]: value }, isUnderWay);
  }

  #commit(wanted, replacesEntry) {
    const address = addressOf(this.tidy(stateAt(addressOf(wanted))));
    const isSame = address === addressOf(this.state);
    this.state = stateAt(address);
    this.draw(this.state);
    history[replacesEntry || isSame ? "replaceState" : "pushState"](null, "", address);
  }

  /** Left to itself, the browser would also move the focus and scroll. */
  #followLink(event) {
    const link = event.target.closest('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.go(stateAt(link.hash));
  }
}

export const store = new Store();

export function addressOf({ view, ...fields }) {
  const set = Object.entries(fields).filter(([, value]) => value != null && value !== "");
  const query = String(new URLSearchParams(set)).replaceAll("%2F", "/");
  return query ? `#${view}?${query}` : `#${view}`;
}

function stateAt(hash) {
  const [, view, query] = hash.match(/^#?([^?]*)\??(.*)$/s);
  return { ...Object.fromEntries(new URLSearchParams(query)), view };
}

/** Wraps a function so that it runs again only when one of its arguments has changed. */
export function cached(work) {
  let [last, result] = [];
  return (...inputs) => {
    if (!last || inputs.some((input, at) => input !== last[at])) {
      [result, last] = [work(...inputs), inputs];
    }
    return result;
  };
}
