"""Take named values from each page, or from each match of a selector.

A selector is CSS (title=h2), with @attr for an attribute (item=a@href) or @html or @markdown
for markup; XPath (title=//h1); or structured data (price=jsonld:Product.offers.price).
NAME[]=SELECTOR gives all matches. NAME.FIELD=SELECTOR reads the page that the field NAME
links to, which --follow must reach.

Example:
  sitewalk extract site.db --each .card name=h2 "link=a@href" -o items.csv
"""

import json
import re
from argparse import Namespace
from typing import Any

from sitewalk import InputError, Rows
from sitewalk.cli.formats import cell_text
from sitewalk.cli.parser import Parser, add_output, add_page_filter, add_source
from sitewalk.cli.plot_options import add_plot_options, plot_options

_FIELD = re.compile(r"([\w -]+(?:(?:\[\])?\.[\w -]+)*(?:\[\])?)=(.*)", re.DOTALL)
_BETWEEN_VALUES = "; "


def declare(parser: Parser) -> None:
    parser.usage = "sitewalk extract SOURCE... NAME=SELECTOR... [options]"
    add_source(
        parser,
        several=True,
        help="a crawl file, saved .html files or URLs; then each NAME=SELECTOR",
    )
    parser.explain("--follow", "from a URL, also crawl the links that match; repeatable")
    add = parser.add_argument
    add("--each", metavar="SELECTOR", help="a record for each match, not each page")
    add("--absolute", action="store_true", help="give addresses whole, not as they are written")
    add_page_filter(parser)
    add_plot_options(parser)
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk.cli.printing import chosen_format, emit_rows, tell
    from sitewalk.cli.sources import opened

    fields = _take_fields(arguments)
    how = plot_options(arguments, _checked_columns(fields, arguments.each))
    # The notes come after the last row, so the output must not stop short of it.
    limit, arguments.limit = arguments.limit, None
    with opened(arguments, saved_pages=True, depth=0) as site:
        rows = site.extract(
            fields,
            each=arguments.each,
            page=arguments.page,
            absolute=arguments.absolute,
            limit=limit,
            **how,
        )
        if chosen_format(arguments) not in ("json", "jsonl"):
            cells = ({name: _as_cell(value) for name, value in row.items()} for row in rows)
            rows = Rows(rows.columns, cells)
        if not emit_rows(arguments, rows) and limit != 0:
            tell("Nothing matched.")


def _take_fields(arguments: Namespace) -> dict[str, str]:
    """Takes them out of SOURCE."""
    from sitewalk.cli.sources import is_file
    from sitewalk.content.fields.extractor import check_names

    words, arguments.source, pairs = arguments.source, [], []
    for word in words:
        found = _FIELD.fullmatch(word)
        if found and not ("." in found[1] and is_file(word)):
            pairs.append((found[1].replace("[].", "."), found[2]))
        else:
            arguments.source.append(word)
    check_names([name for name, _ in pairs])
    return dict(pairs)


def _checked_columns(fields: dict[str, str], each: str | None) -> list[str]:
    """A mistake is found here, so that it costs no request."""
    from sitewalk.content.fields.extractor import Extractor

    extractor = Extractor(fields, each)
    for field in extractor.fields:
        if link := field.name.rpartition(".")[0]:
            raise InputError(
                f"{field.name} reads the page that the field {link} links to. "
                f"Give that its address, as in {link}=a@href."
            )
    return extractor.columns


def _as_cell(value: Any) -> Any:
    if isinstance(value, list):
        return _BETWEEN_VALUES.join(cell_text(_as_cell(each)) for each in value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else value
