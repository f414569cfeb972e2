// Reads the data that payload.py packed into the page.

import { describeSite } from "./site.js";

export async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

export function siteFromCrawl({ home, pageCount, rows, links, problems }) {
  const pages = rows.map(([url, title, kind, status, depth, rank, linksIn, linksOut, parent]) => (
    { url, title, kind, status, depth, rank, linksIn, linksOut, parent }
  ));
  const targets = links.map((gaps) => {
    let target = 0;
    return gaps.map((gap) => (target += gap));
  });
  const onMostPages = (page) => page.linksIn >= Math.max(5, pageCount / 2);
  const isMenuLink = (source, target) => onMostPages(target);
  return describeSite({ home, pages, targets, isMenuLink, problems, pageCount, directed: true });
}
