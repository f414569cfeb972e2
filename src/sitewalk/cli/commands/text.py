"""Give each page's content as Markdown, without menus and footers.

PDFs that the crawl kept come after the pages. Copies come once. -o all.md writes one Markdown file.

Example:
  sitewalk text site.db -o all.md
  sitewalk text site.db --max-words 300 -o chunks.jsonl
"""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from sitewalk.cli.parser import (
    FORMATS,
    Parser,
    add_content_options,
    add_output,
    add_page_filter,
    add_source,
)

_AT_A_GLANCE = ("url", "title", "words")
_SECTIONS_AT_A_GLANCE = ("url", "headings", "words")


def declare(parser: Parser) -> None:
    add_source(parser)
    add = parser.add_argument
    add("--sections", action="store_true", help="a record for each heading, or page of a PDF")
    add(
        "--max-words",
        type=int,
        metavar="N",
        help="split longer sections between their blocks; implies --sections",
    )
    add("--skip-noindex", action="store_true", help="leave out the pages that say noindex")
    add_content_options(parser)
    add_page_filter(parser)
    add_output(parser, (*FORMATS, "markdown"))
    parser.set_defaults(txt_format="markdown")  # a table is no way to keep text


def run(arguments: Namespace) -> None:
    import sys

    from sitewalk import PageText, SectionText
    from sitewalk.cli.formats import write_markdown
    from sitewalk.cli.printing import chosen_format, emit, narrow_table, tell
    from sitewalk.cli.progress import page_progress
    from sitewalk.cli.sources import opened
    from sitewalk.settings import check_max_words

    check_max_words(arguments.max_words)
    by_section = arguments.sections or arguments.max_words is not None
    with opened(arguments, saved_pages=True) as site:
        with page_progress(arguments.quiet) as progress:
            records = site.text(
                sections=by_section,
                max_words=arguments.max_words,
                skip_noindex=arguments.skip_noindex,
                keep=arguments.keep,
                drop=arguments.drop,
                page=arguments.page,
                progress=progress,
            )
        name = chosen_format(arguments)
        if by_section and name in ("csv", "table", "xlsx"):
            records = map(_with_trail_in_one_cell, records)
        kind = SectionText if by_section else PageText
        table = narrow_table(_SECTIONS_AT_A_GLANCE if by_section else _AT_A_GLANCE)
        is_on_screen = name == "table" and sys.stdout.isatty() and not arguments.output
        if not emit(
            arguments, kind, records, table=write_markdown if name == "markdown" else table
        ):
            tell('No page was found. --page takes a whole path, or a glob such as "/guide*".')
        elif is_on_screen and not arguments.quiet:
            tell("--format markdown shows the text, and -o all.md or -o all.jsonl keeps it.")


def _with_trail_in_one_cell(section: Any) -> Any:
    return replace(section, headings=[" > ".join(section.headings)])
