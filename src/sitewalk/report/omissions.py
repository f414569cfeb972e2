"""What a report leaves out, in words."""

from collections.abc import Iterator

from sitewalk.report.map_data import MapData
from sitewalk.report.problems import Problems
from sitewalk.report.since import Since
from sitewalk.text import counted


def omissions(data: MapData, problems: Problems, since: Since | None) -> Iterator[str]:
    mapped = sum(row.kind == "page" for row in data.rows[: data.mapped])
    if mapped < data.pages:
        yield (
            f"The map shows {mapped:,} of {data.pages:,} pages: "
            "those of highest rank, and the click paths to them."
        )
    if data.links_left_out:
        yield f"The map leaves out {counted(data.links_left_out, 'link')} to much-linked pages."
    if len(data.rows) < data.urls:
        yield (
            f"The Pages table holds {len(data.rows):,} of {data.urls:,} URLs. "
            "`sitewalk pages` lists them all."
        )
    if problems.left_out:
        yield (
            f"The Problems table is full, and leaves out {counted(problems.left_out, 'problem')}. "
            "`sitewalk audit` lists them all."
        )
    if cut := sum(each.count > len(each.places) for each in problems.listed):
        yield (
            f"Only the first places are listed for {counted(cut, 'problem')}. "
            "`sitewalk check` lists every place of an error."
        )
    if since and len(since.entries) < since.counts.total():
        yield (
            f"The Changes table holds {len(since.entries):,} of {since.counts.total():,} rows. "
            "`sitewalk diff` and `sitewalk audit --baseline` list more."
        )
