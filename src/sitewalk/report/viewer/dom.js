// Builds elements. Text only ever enters the page as text nodes, so it can never become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const number = new Intl.NumberFormat("en").format;

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const percent = (share) => `${(share * 100).toPrecision(3)}%`;

/** An edges file may hold any text, and a `javascript:` URL would run as this page. */
export const isWebUrl = (url) => /^https?:\/\//i.test(url);

export function openPage(url) {
  if (isWebUrl(url)) window.open(url, "_blank", "noopener");
}

export function webLink(url) {
  if (!isWebUrl(url)) return element("span", { className: "url" }, url);
  return element("a", { className: "url", href: url, target: "_blank", rel: "noopener" }, url);
}

export function closeButton(onclick) {
  return element("button", { className: "close", ariaLabel: "Close", onclick }, "×");
}

/** A test for lower-case text that holds every word of the query. */
export function matcher(query) {
  const words = query.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}
