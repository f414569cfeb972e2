// The filters that several tables have. Each has a field of the state, a label, the options that a
// site gives it as pairs of value and name, and `valuesOf`: what a record has in that field.

import { NO_SECTION, sectionValue } from "./sections.js";
import { counted, naturalOrder } from "./text.js";

export const SEVERITIES = ["error", "warning", "notice"];

const NO_PATH = "none";

const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

export function sectionFilter(site) {
  const names = site.sections.map(({ name }) => name).sort(naturalOrder);
  const options = [...names.map((name) => [name, name]), [NO_SECTION, "No section"]];
  return { field: "section", label: "Section", options, valuesOf: (page) => [sectionValue(page)] };
}

export function depthFilter(site) {
  const valuesOf = (page) => [String(page.depth ?? NO_PATH)];
  const nameOf = (depth) =>
    ({ [NO_PATH]: "No path", 0: "Start" })[depth] ?? counted(Number(depth), "click");
  const options = distinct(site.pages, valuesOf).map((depth) => [depth, nameOf(depth)]);
  return { field: "depth", label: "Depth", options, valuesOf };
}

export function statusFilter(records) {
  const valuesOf = ({ status }) => (status == null ? [] : [String(status)]);
  const options = distinct(records, valuesOf).map((status) => [status, status]);
  return { field: "status", label: "Status", options, valuesOf };
}

/** These two choose problems. */
export function ruleFilters({ rules }) {
  const severity = {
    field: "severity",
    label: "Severity",
    options: SEVERITIES.map((each) => [each, capitalised(each)]),
    valuesOf: ({ rule }) => [rule.severity],
  };
  const options = rules.map(({ id, title }) => [id, title]);
  return [severity, { field: "rule", label: "Rule", options, valuesOf: ({ rule }) => [rule.id] }];
}

export function passes(record, filters, state) {
  return filters.every(({ field, valuesOf }) =>
    !state[field] || valuesOf(record).includes(state[field]));
}

const distinct = (records, valuesOf) =>
  [...new Set(records.flatMap(valuesOf))].sort(naturalOrder);
