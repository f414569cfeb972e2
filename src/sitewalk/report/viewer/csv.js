// Downloads a list as CSV that a spreadsheet opens as it is.

import { element } from "./dom.js";

const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel does not read UTF-8
const TIME_TO_SAVE = 60_000;

/** `columns` maps each name to a function of a record. `records` is asked at the click. */
export function csvButton(name, columns, records, label = "Download CSV") {
  const onclick = () => {
    const cells = Object.values(columns);
    const rows = records().map((record) => cells.map((cell) => cell(record)));
    download(name, [Object.keys(columns), ...rows]);
  };
  return element("button", { className: "csv", title: `Download ${name}.csv`, onclick }, label);
}

export function download(name, rows) {
  const lines = rows.map((row) => `${row.map(field).join(",")}\r\n`);
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" }));
  element("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE);
}

/** A spreadsheet would run a page's text as a formula, unless an apostrophe stands before it. */
function field(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^[=+\-@\t\r]./s.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
