// Reads the data that payload.py packed into the page.

import { describeSite } from "./site.js";

export async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

export function siteFromCrawl(data) {
  const { pageCount } = data;
  const urls = data.urls.map(urlOf);
  const pages = data.rows.map((row, at) => {
    const [title, kind, status, rank, linksIn, linksOut, parent, isStart, leadsTo] = row;
    const facts = { title, kind, status, rank, linksIn, linksOut, parent, isStart, leadsTo };
    return Object.assign(urls[at], facts);
  });
  const targets = data.links.map((gaps) => {
    let target = 0;
    return gaps.map((gap) => (target += gap));
  });
  const onMostPages = (page) => page.linksIn >= Math.max(5, pageCount / 2);
  const isMenuLink = (source, target) => onMostPages(target);
  const rules = data.rules.map(([id, title, severity, reason, fix]) => (
    { id, title, severity, reason, fix }
  ));
  const problems = data.problems.map((each) => problemOf(each, rules, urls, data.texts));
  const changes = data.changes?.map(changeOf);
  const findings = { rules, problems, changes };
  return describeSite({ urls, pages, targets, isMenuLink, pageCount, directed: true, ...findings });
}

/** `url` is the full name, `path` the short one, and `address` what a click opens, if anything. */
const urlOf = ([url, path, address, depth]) => ({ url, path, address, depth });

function problemOf(packed, rules, urls, texts) {
  const places = packed.places.map(([target, page, line, text, detail, isOnCopy, isNew]) => ({
    target: urls[target],
    page: urls[page],
    line,
    text: texts[text],
    detail: texts[detail],
    isOnCopy: Boolean(isOnCopy),
    isNew: Boolean(isNew),
  }));
  const [rule, target] = [rules.find(({ id }) => id === packed.rule), urls[packed.target]];
  const [key, isNew] = [problemKey(rule.id, target), places.some((place) => place.isNew)];
  return { ...packed, key, rule, target, detail: places[0].detail, isNew, places };
}

/** What names a problem in the address. `templates/parts.html` spells it the same. */
export const problemKey = (rule, target) => `${rule}:${target.path}`;

function changeOf([group, kind, title, severity, names, before, after, places, page]) {
  const urls = { target: urlOf(names), page: page && urlOf(page) };
  return { group, kind, title, severity, before, after, places, ...urls };
}
