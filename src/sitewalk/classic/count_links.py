"""`webcrawler -c`."""

import csv
from collections import Counter

from sitewalk.classic.paths import is_folder_url
from sitewalk.classic.session import check_files, crawler_for, default_axes, write_floats
from sitewalk.classic.validator import LinkValidator, disallowed_paths
from sitewalk.crawling.crawler import Crawler
from sitewalk.errors import CrawlError
from sitewalk.files.outputs import open_text_output
from sitewalk.policy.robots import Robots
from sitewalk.questions.starts import check_starts
from sitewalk.store.queries import one_url
from sitewalk.store.queries.links import most_linked
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import origin_of, path_of


def count_links(url: str, plot: str, table: str, depth: int | None, links_file: str | None) -> None:
    check_files(plot, table, links_file)
    with crawler_for(url, robots="every-disallow", depth=depth) as crawler:
        (start,) = crawler.plan.starts
        _obey_folder_rules(crawler, start)
        crawler.exhaust(crawler.pages())
        reader = crawler.reader()
        _check_start(crawler, reader)
        counts = Counter({link.url: link.count for link in most_linked(reader)})
    counts[start] += 1
    heights, last = Counter(counts.values()), max(counts.values())
    with default_axes(plot) as axes:
        # The same picture as `hist` draws, without a shape for each of thousands of empty bins.
        drawn = sorted({1, *heights})
        axes.bar([edge + 0.5 for edge in drawn], [heights[edge] for edge in drawn], width=1.0)
    write_floats(((edge, heights[edge]) for edge in range(1, last + 1)), table)
    if links_file:
        with open_text_output(links_file) as file:
            csv.writer(file, lineterminator="\n").writerows(counts.most_common())


def _obey_folder_rules(crawler: Crawler, start: str) -> None:
    origin, folder = origin_of(start), path_of(start).removesuffix("/")
    if not folder or not is_folder_url(start):
        return
    if not crawler.single.rules([origin])[origin].decide(f"{origin}{folder}/robots.txt").allowed:
        return  # then the root's rules, which the crawl will name, are what stands in the way
    paths = [path if path[0] in "/*" else f"/{path}" for path in disallowed_paths(crawler, start)]
    if not LinkValidator(origin + folder, paths).can_follow_link(start):
        raise CrawlError(f"{origin}{folder}/robots.txt forbids {start}.")
    crawler.exclude(f"{folder}{path}*" for path in paths)


def _check_start(crawler: Crawler, reader: Reader) -> None:
    try:
        check_starts(reader)
    except CrawlError as error:
        final = reader.home()
        if one_url.fate_of(reader, final).reason != "robots":
            raise
        file = crawler.single.rules([origin_of(final)])[origin_of(final)].file
        if file.failure or not Robots.parse(file.body).allows(final):
            raise
        raise CrawlError(
            f"{error} That line is not meant for us, but webcrawler obeys every Disallow. "
            "`sitewalk links URL` follows the standard."
        ) from None
