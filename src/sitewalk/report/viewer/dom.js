// Builds elements. Text only ever enters the page as text nodes, so it can never become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const badge = (tone, text = tone) => element("span", { className: `badge ${tone}` }, text);

/** Words between backticks are set as code. */
export const withCode = (text) =>
  text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));

/** A long path may break after each slash, rather than inside a name. */
export function breakable(path) {
  const parts = path.split(/(?<=.\/)(?=.)|(?=[?#&])/);
  return element("span", {}, ...parts.flatMap((part) => [part, element("wbr")]));
}

export function openPage({ address }) {
  if (address) window.open(address, "_blank", "noopener");
}

/** A URL that cannot be opened, such as a missing file's, is only text. */
export function webLink({ address }, content) {
  if (!address) return element("span", { className: "url" }, content);
  const properties = { className: "url", href: address, target: "_blank", rel: "noopener" };
  return element("a", properties, content);
}

export function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value != null);
  const fact = ([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, String(value)));
  return element("dl", { className: "facts" }, ...known.map(fact));
}

export const isOnScreen = (target) => target?.checkVisibility({ visibilityProperty: true });

/** Back may have dropped the focus already, so it counts too if nothing has it. */
export const holdsFocus = (area) =>
  document.activeElement === document.body || area.contains(document.activeElement);
