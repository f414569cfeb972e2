// The tables that are written into the page, such as the charts and the manners record.

import { download } from "./csv.js";
import { element } from "./dom.js";

const GROUPED_DIGITS = /^\d{1,3}(,\d{3})+$/;

/** Gives each a download button, and each cell its column's name to show on a narrow screen. */
export function equipStaticTables() {
  for (const table of document.querySelectorAll("table[data-csv]")) {
    const names = [...table.tHead.rows[0].cells].map(textOf);
    for (const row of table.tBodies[0].rows) {
      names.forEach((name, at) => (row.cells[at].dataset.column = name));
    }
    const onclick = () =>
      download(table.dataset.csv, [...table.rows].map((row) => [...row.cells].map(textOf)));
    const title = `Download ${table.dataset.csv}.csv`;
    const button = element("button", { className: "csv small", title, onclick }, "Download CSV");
    table.after(button);
  }
}

function textOf(cell) {
  if (cell.dataset.url) return cell.dataset.url;
  const text = cell.textContent.trim().replace(/\s+/g, " ");
  return GROUPED_DIGITS.test(text) ? text.replaceAll(",", "") : text;
}
