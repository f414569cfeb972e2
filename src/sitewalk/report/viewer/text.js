// Numbers and URLs as people write them, and search as people expect it.

export const number = new Intl.NumberFormat("en").format;

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** "3 of 54 pages", or "54 pages" if that is all of them. */
export const part = (some, all, noun) =>
  (some < all ? `${number(some)} of ` : "") + counted(all, noun);

/** Puts page 2 before page 10. */
export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

export const percent = (share) => `${(share * 100).toPrecision(3)}%`;

const ESCAPES = /(?:%[0-9a-f]{2})+/gi;
const ESCAPES_BEYOND_ASCII = /(?:%[89a-f][0-9a-f])+/gi;

/** /g%C3%A4rten as /gärten. What is unseen, or has a meaning in a URL, stays escaped. */
export const readable = (url) =>
  url.replace(ESCAPES_BEYOND_ASCII, (escapes) =>
    decoded(escapes).replace(/[\p{C}\p{Z}]/gu, encodeURIComponent));

/** Text as a search compares it: with no escapes, accents or capitals. */
export const folded = (text) =>
  text.replace(ESCAPES, decoded).normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/** A pasted URL is looked for as a browser would request it, whatever its scheme. */
export function searchWords(query = "") {
  const words = query.split(/\s+/).filter(Boolean).map((word) => {
    const isUrl = /^https?:\/\//i.test(word) && URL.canParse(word);
    return isUrl ? withoutScheme(new URL(word).href) : word;
  });
  return words.map(folded).map((word) => word.replace(/(?<=.)\/$/, ""));
}

export const withoutScheme = (url) => url.replace(/^https?:\/\//i, "");

export const holdsAll = (text, words) => words.every((word) => text.includes(word));

function decoded(escapes) {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes; // they are not UTF-8
  }
}
