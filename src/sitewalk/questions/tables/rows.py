"""The records of one table, or of several under each other."""

from dataclasses import replace

from sitewalk.parse.numbers import decimal_point_of
from sitewalk.parse.tables import Table
from sitewalk.questions.dataset import Dataset, Record, common_title
from sitewalk.questions.numeric_columns import convert_columns
from sitewalk.questions.tables.finding import Found
from sitewalk.questions.tables.stacking import alike, joined_header, keys, repeated_rows
from sitewalk.text import unique_names


def table_dataset(found: list[Found], *, stack: bool, numbers: bool, point: str | None) -> Dataset:
    """`point` is the decimal point that the user chose."""
    if numbers:
        found = [Found(url, table.with_marks_joined()) for url, table in found]
    found = alike(found)
    tables = [table for _, table in found]
    layout = _Layout(tables, stack)
    records = [layout.records(url, table) for url, table in found]
    points = [point or decimal_point_of(table.language) for table in tables]
    dataset = Dataset(
        layout.columns,
        [record for each in records for record in each],
        title=_title(tables),
        sources=[url for url, _ in found],
        decimal_point=points[0] if len(set(points)) == 1 else None,
        groups=_groups(tables),
        repeats=repeated_rows(found) if stack else frozenset(),
        page_names=_page_names(found) if stack else {},
    )
    if not numbers:
        return dataset
    names = list(layout.names.values())
    written = {at: dict(dataset.records[at]) for at in dataset.groups}
    for at in dataset.groups:
        dataset.records[at].update(dict.fromkeys(names, ""))
    units = convert_columns(names, list(zip(points, records, strict=True)), layout.joined)
    texts = [name for name in names if name not in units]
    return _with_headings(replace(dataset, units=units), texts, written)


class _Layout:
    """The columns: the page's URL, and then each of the tables', followed by its links."""

    def __init__(self, tables: list[Table], stack: bool) -> None:
        header = joined_header(tables)
        self._first = ["url"] if stack else []
        own = unique_names([*self._first, *header.values()])[len(self._first) :]
        self.names = dict(zip(header, own, strict=True))
        linked = {key for table in tables for key, links in _links(table).items() if any(links)}
        wanted = {key: f"{name} link" for key, name in self.names.items() if key in linked}
        unique = unique_names([*own, *wanted.values()])[len(own) :]
        self._link_names = dict(zip(wanted, unique, strict=True))
        pairs = ((name, self._link_names.get(key)) for key, name in self.names.items())
        self.columns = [*self._first, *(name for pair in pairs for name in pair if name)]
        self.joined = {
            self.names[key]
            for table in tables
            for key, column in zip(keys(table), table.columns, strict=True)
            if column.is_joined
        }

    def records(self, url: str, table: Table) -> list[Record]:
        names = (self.names[key] for key in keys(table))
        cells = {name: column.cells for name, column in zip(names, table.columns, strict=True)}
        for key, links in _links(table).items():
            if key in self._link_names:
                cells[self._link_names[key]] = links
        blank = dict.fromkeys(self.columns) | dict.fromkeys(self._first, url)
        rows = zip(*cells.values(), strict=True)
        return [blank | dict(zip(cells, row, strict=True)) for row in rows]


def _links(table: Table) -> dict[str, list[str]]:
    """By key. A group's heading has its links in the first of the columns that it spans."""
    links = [list(column.links) for column in table.columns]
    if not any(links):
        return {}
    for at, _ in table.groups:
        for cells in [cells for cells in links if cells[at]][1:]:
            cells[at] = ""
    return dict(zip(keys(table), links, strict=True))


def _groups(tables: list[Table]) -> dict[int, str]:
    groups, start = {}, 0
    for table in tables:
        groups.update({start + at: text for at, text in table.groups})
        start += table.length or 0
    return groups


def _with_headings(dataset: Dataset, texts: list[str], written: dict[int, Record]) -> Dataset:
    """Puts the groups' headings back, in columns of text. If there is none, it adds one."""
    if not written:
        return dataset
    records = dataset.records
    filled = [name for name in texts if any(record[name] for record in records)] or texts
    if not filled:
        column, heading = unique_names([*dataset.columns, "group"])[-1], None
        for at, record in enumerate(records):
            record[column] = heading = dataset.groups.get(at, heading)
        return replace(dataset, columns=[*dataset.columns, column])
    for at, heading in dataset.groups.items():
        records[at].update({name: written[at][name] for name in filled})
        if not any(records[at][name] for name in filled):
            records[at][filled[0]] = heading
    return dataset


def _title(tables: list[Table]) -> str | None:
    for names in zip(*map(_names, tables), strict=True):
        if title := common_title(names):
            return title
    return None


def _page_names(found: list[Found]) -> dict[str, str]:
    """The first of their names that tells the pages apart."""
    pages = dict(found)
    for names in zip(*map(_names, pages.values()), strict=True):
        if all(names) and len(set(names)) == len(pages):
            return dict(zip(pages, names, strict=True))
    return {}


def _names(table: Table) -> tuple[str, str, str]:
    return table.caption or "", table.heading or "", table.page_title or ""
