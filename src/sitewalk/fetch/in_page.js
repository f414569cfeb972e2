// Runs in each rendered page before the page's own scripts.
(() => {
  const LONGEST_TIMER = 3000; // a later one is housekeeping, not loading
  const DEEPEST_TIMER = 3; // a longer chain of timers is a loop
  const { setTimeout: schedule, clearTimeout: cancel } = window;
  const timers = new Set(); // that the page is not taken before
  const allTimers = new Set();
  let changes = 0;
  let depth = 0;

  new MutationObserver(() => changes++).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
  });

  window.setTimeout = (callback, delay, ...values) => {
    if (typeof callback !== "function") return schedule(callback, delay);
    const ownDepth = depth + 1;
    const id = schedule(() => {
      timers.delete(id);
      allTimers.delete(id);
      depth = ownDepth;
      try {
        callback.apply(window, values);
      } finally {
        depth = 0;
      }
    }, delay);
    if (!(delay > LONGEST_TIMER) && ownDepth <= DEEPEST_TIMER) timers.add(id);
    allTimers.add(id);
    return id;
  };

  window.clearTimeout = (id) => {
    timers.delete(id);
    allTimers.delete(id);
    cancel(id);
  };

  function* shadowRoots(root) {
    for (const { shadowRoot } of root.querySelectorAll("*")) {
      if (shadowRoot) yield* [shadowRoot, ...shadowRoots(shadowRoot)];
    }
  }

  Object.defineProperty(window, "sitewalk", {
    value: Object.freeze({
      // A number that stays the same while the page is at rest, or null while it surely is not.
      activity: () => (timers.size || document.readyState !== "complete" ? null : changes),
      size: () => (timers.size ? null : document.getElementsByTagName("*").length),
      hasTimers: () => allTimers.size > 0,
      shadowRoots: () => shadowRoots(document),

      markup(url) {
        const root = document.documentElement;
        for (const unseen of root.querySelectorAll("noscript")) unseen.remove();
        const hasMoved = new URL(".", url).href !== new URL(".", location.href).href;
        const base = Object.assign(document.createElement("base"), { href: location.href });
        if (hasMoved && !root.querySelector("base[href]")) document.head?.prepend(base);
        const opening = root.cloneNode().outerHTML.replace(/<\/[^<]*$/, "");
        const inner = root.getHTML({ shadowRoots: [...shadowRoots(root)] });
        base.remove(); // the page may run on
        return `${document.doctype ? "<!DOCTYPE html>" : ""}${opening}${inner}</html>`;
      },
    }),
  });
})();
