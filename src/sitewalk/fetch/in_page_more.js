// Runs after in_page.js, for --wait, --click and --scroll. more_content.py takes the steps.
(() => {
  const MOST_SCREENS = 100; // in one step, of one box
  const MOST_BOXES = 10;
  const SCREENS_BACK = 3; // a list's end may lie so far above the page's, behind a tall footer
  const SCREENS_FAR_BACK = 20;
  const SMALLEST_BOX = 40; // pixels
  const FEWEST_TEXTS = 5; // fewer may come and go with a counter or a clock
  const FEWEST_LETTERS = 5; // likewise
  const PRESS = ["pointerdown", "mousedown", "pointerup", "mouseup"];
  const { requestAnimationFrame: onFrame } = window;
  const { sitewalk } = window;

  const roots = () => [document, ...sitewalk.shadowRoots()];
  const all = (css) => roots().flatMap((root) => [...root.querySelectorAll(css)]);
  const nextFrame = () => new Promise((done) => onFrame(() => onFrame(done)));
  const lacking = (these, those) => [...these].filter((text) => !those.has(text)).length;

  // Waiting.

  const intervals = new Set();
  let frames = 0;
  let lastSigns = "";

  const { setInterval: repeat, clearInterval: stop } = window;
  window.setInterval = (...values) => {
    const id = repeat(...values);
    intervals.add(id);
    return id;
  };
  window.clearInterval = (id) => {
    intervals.delete(id);
    stop(id);
  };
  window.requestAnimationFrame = (callback) => {
    frames++;
    return onFrame(callback);
  };

  function has(css) {
    try {
      return all(css).length > 0;
    } catch {
      return null;
    }
  }

  function outlook(css) {
    if (has(css)) return "found";
    const earlierSigns = lastSigns;
    lastSigns = `${sitewalk.activity()} ${frames}`;
    if (sitewalk.hasTimers() || lastSigns !== earlierSigns) return "busy";
    return intervals.size ? "ticking" : "idle";
  }

  // What a step has brought.

  const everSeen = new Set();
  let first = null; // the page before any step
  let before = null; // and as the last step left it
  let most = { elements: 0, letters: 0 };

  function look() {
    const texts = new Set();
    for (const root of roots()) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) texts.add(walker.currentNode.data.trim());
    }
    const letters = document.body?.innerText.length ?? 0;
    return { texts, letters, elements: all("*").length, address: location.href };
  }

  function remember(now) {
    for (const text of now.texts) everSeen.add(text);
    most = {
      elements: Math.max(most.elements, now.elements),
      letters: Math.max(most.letters, now.letters),
    };
    before = now;
  }

  function begin() {
    first = look();
    remember(first);
  }

  /** Returns the name of a Step. */
  function outcome() {
    const now = look();
    const [lost, gained] = [lacking(before.texts, now.texts), lacking(now.texts, everSeen)];
    // A press that changes the address and most of the text has gone to another view.
    const hasLeft = now.address !== before.address && lost > before.texts.size / 2;
    const added = now.elements - before.elements;
    // A "next" button brings about as many texts as it takes, in about as many elements.
    const isSwapped = lost >= FEWEST_TEXTS && lost >= gained / 2 && added < lost / 2;
    if (hasJustPressed && (hasLeft || isSwapped || !document.body)) return "REPLACED";
    const isLarger = now.elements > most.elements || now.letters >= most.letters + FEWEST_LETTERS;
    if (!isLarger) {
      for (const text of now.texts) everSeen.add(text);
      return "NOTHING";
    }
    spent.delete(pressed);
    remember(now);
    return "GREW";
  }

  const hasDropped = () => lacking(first.texts, look().texts) >= FEWEST_TEXTS;

  function mayGoOn(css, isScrolling) {
    const hasGrown = before !== first;
    return Boolean((css && has(css)) || (isScrolling && (hasGrown || intervals.size)));
  }

  // Pressing.

  const spent = new WeakSet(); // buttons whose last press brought nothing
  let pressed = null;
  let hasJustPressed = false; // and has not scrolled since
  let markupBeforePress = "";
  let wasKeptFromLeaving = false;

  const canBePressed = (button) =>
    button.checkVisibility({ visibilityProperty: true }) &&
    !button.closest(":disabled, [aria-disabled=true], [inert]") &&
    button.getAttribute("aria-expanded") !== "true";

  const showsButton = (css) => all(css).some(canBePressed);

  function chooseButton(css) {
    const fresh = all(css).find((button) => !spent.has(button) && canBePressed(button));
    pressed = fresh ?? pressed;
    return fresh !== undefined;
  }

  function keepFromLeaving(event) {
    wasKeptFromLeaving = true;
    event.preventDefault();
  }

  /** Requests are refused outside the page. But it can be left without one, as to about:blank. */
  function stayOnPage() {
    window.addEventListener("submit", (event) => event.defaultPrevented || keepFromLeaving(event));
    window.navigation?.addEventListener("navigate", (event) => {
      if (!event.destination.sameDocument) keepFromLeaving(event);
    });
    history.back = history.forward = history.go = () => (wasKeptFromLeaving = true);
  }

  function press() {
    if (!markupBeforePress) stayOnPage();
    markupBeforePress = sitewalk.markup(first.address);
    wasKeptFromLeaving = false;
    hasJustPressed = true;
    spent.add(pressed);
    const target = pressed.querySelector("button, a, input, [role=button]") ?? pressed;
    const how = { bubbles: true, cancelable: true, composed: true, view: window };
    for (const type of [...PRESS, "click"]) target.dispatchEvent(new PointerEvent(type, how));
  }

  // Scrolling.

  function innerBoxes() {
    const scrolls = (box) =>
      box.clientHeight >= SMALLEST_BOX &&
      box.scrollHeight > box.clientHeight + 1 &&
      box !== document.scrollingElement &&
      /auto|scroll/.test(getComputedStyle(box).overflowY);
    const area = (box) => box.clientWidth * box.clientHeight;
    return all("*").filter(scrolls).sort((a, b) => area(b) - area(a)).slice(0, MOST_BOXES);
  }

  /** A screen at a time, so that all on the way comes into view. Returns whether it got there. */
  async function scrollToEnd(box, screensBack) {
    const screen = 0.9 * Math.min(box.clientHeight, innerHeight);
    const end = box.scrollHeight - box.clientHeight;
    let top = Math.max(0, box.scrollTop - screensBack * screen);
    for (let screens = 0; screens < MOST_SCREENS; screens++, top += screen) {
      box.scrollTo({ top, behavior: "instant" });
      await nextFrame();
      if (top >= end) {
        box.dispatchEvent(new WheelEvent("wheel", { bubbles: true, deltaY: screen }));
        return true;
      }
    }
    return false;
  }

  async function scroll({ fromFarBack = false } = {}) {
    hasJustPressed = false;
    const screensBack = fromFarBack ? SCREENS_FAR_BACK : SCREENS_BACK;
    const page = document.scrollingElement ?? document.documentElement;
    let isAtEnd = await scrollToEnd(page, screensBack);
    // A page that fits the window cannot move, though its script waits for that.
    if (!page.scrollTop) document.dispatchEvent(new Event("scroll", { bubbles: true }));
    for (const box of innerBoxes()) {
      box.scrollIntoView({ block: "end", behavior: "instant" });
      isAtEnd = (await scrollToEnd(box, screensBack)) && isAtEnd;
    }
    return isAtEnd;
  }

  Object.defineProperty(window, "sitewalkMore", {
    value: Object.freeze({
      has,
      outlook,
      begin,
      outcome,
      hasDropped,
      mayGoOn,
      showsButton,
      chooseButton,
      press,
      scroll,
      wasKeptFromLeaving: () => wasKeptFromLeaving,
      markupBeforePress: () => markupBeforePress,
    }),
  });
})();
