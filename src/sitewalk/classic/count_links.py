"""`webcrawler -c`."""

import csv
from collections import Counter
from contextlib import suppress

from sitewalk import Crawl, CrawlError, Robots, Site
from sitewalk.classic.paths import is_folder_url
from sitewalk.classic.session import check_files, default_axes, write_floats
from sitewalk.classic.validator import LinkValidator, disallowed_paths
from sitewalk.files.outputs import open_text_output
from sitewalk.urls.parts import origin_of, path_of


def count_links(url: str, plot: str, table: str, depth: int | None, links_file: str | None) -> None:
    check_files(plot, table, links_file)
    with Crawl(url, robots="every-disallow", depth=depth) as crawl:
        (start,) = crawl.starts
        _obey_folder_rules(crawl, start)
        with _finish(crawl, start) as site:
            counts = Counter({link.url: link.count for link in site.links()})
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


def _obey_folder_rules(crawl: Crawl, start: str) -> None:
    origin, folder = origin_of(start), path_of(start).removesuffix("/")
    if not folder or not is_folder_url(start):
        return
    if not crawl.robots(f"{origin}{folder}/robots.txt").allowed:
        return  # then the root's rules, which the crawl will name, are what stands in the way
    paths = [path if path[0] in "/*" else f"/{path}" for path in disallowed_paths(crawl, start)]
    if not LinkValidator(origin + folder, paths).can_follow_link(start):
        raise CrawlError(f"{origin}{folder}/robots.txt forbids {start}.")
    crawl.exclude(f"{folder}{path}*" for path in paths)


def _finish(crawl: Crawl, start: str) -> Site:
    try:
        return crawl.finish()
    except CrawlError as error:
        if not _is_barred_only_for_others(crawl, start):
            raise
        raise CrawlError(
            f"{error} That line is not meant for us, but webcrawler obeys every Disallow. "
            "`sitewalk links URL` follows the standard."
        ) from None


def _is_barred_only_for_others(crawl: Crawl, start: str) -> bool:
    query = """
        SELECT last.url FROM pages JOIN pages AS last ON last.url = pages.final_url
        WHERE pages.url = ? AND last.reason = 'robots'
    """
    with Site(crawl.path) as site, suppress(CrawlError):  # if robots.txt was out of reach
        barred = [row["url"] for row in site.sql(query, [start])]
        return any(Robots.parse(crawl.robots_txt(url)).allows(url) for url in barred)
    return False
