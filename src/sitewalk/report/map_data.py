"""The URLs that a report lists and the links that its map draws, cut to what a browser can hold."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitewalk.questions.all_click_paths import all_click_paths
from sitewalk.questions.click_paths import ClickPaths
from sitewalk.report.listed_urls import ListedUrls
from sitewalk.report.map_links import joined, links_among, thinned
from sitewalk.report.ranking import NONE, Ranking, ranking
from sitewalk.store.queries import listings, totals
from sitewalk.store.queries.links import counts_by_target, landing_ids, links_between
from sitewalk.store.reader import Reader
from sitewalk.web.links import LEADS_TO_PAGE

MOST_LISTED_PAGES = 50_000
MOST_LISTED_OTHERS = 10_000
MOST_LISTED_ON_THE_WAY = 20_000  # further URLs, for the click paths of those others
MOST_MAPPED_PAGES = 20_000
MOST_MAPPED_ENDS = 2_000
MOST_MAPPED_LINKS = 500_000


class Row(NamedTuple):
    url: str
    title: str | None
    kind: str  # page, alias, file, redirect, error, failed, forbidden or skipped
    status: int | str  # or the reason why there is none
    depth: int | None
    rank: float
    links_in: int
    links_out: int
    parent: int = NONE  # the row before it on its click path, be that a redirect or an alias
    is_start: bool = False
    leads_to: int = NONE  # of a redirect or an alias: the row that it stands for


class MapData(NamedTuple):
    """The map shows the first `mapped` rows: pages, then the dead ends that they link to."""

    rows: list[Row]
    mapped: int
    links: NDArray[np.int64]  # pairs of rows
    links_left_out: int
    pages: int  # in the whole crawl, without aliases
    urls: int  # in the whole crawl
    link_counts: NDArray[np.int64]  # how often each linked URL of the whole crawl is linked


def map_data(reader: Reader) -> MapData:
    link_counts, referrers = _count_links(reader)
    paths, ranked = all_click_paths(reader), ranking(reader)
    aliases, page_count = ranked.graph.aliases, len(ranked.graph.pages)
    places = np.full(len(referrers), NONE, np.int32)  # by id: a page's position in the graph
    places[np.asarray(ranked.graph.pages.ids)] = np.arange(page_count)
    listed = ListedUrls(paths, aliases)
    pages = list(islice(_best_pages(listed, ranked, places), MOST_LISTED_PAGES))
    stands_for = _list_others(reader, listed, aliases)
    by_id = _rows(reader, listed, ranked, places, referrers)
    del pages[MOST_MAPPED_PAGES:]
    page_links = links_among(ranked.graph, places[pages])
    del ranked

    on_map = {id: row for row, id in enumerate(pages)}
    on_map |= {id: on_map[main] for id, main in aliases.items() if main in on_map}
    ends = _dead_ends(reader, paths, on_map, by_id)
    # An alias's links are drawn from its page, and do not count a second time.
    repeats = Counter(end for _, end in links_between(reader, aliases, ends, MOST_MAPPED_LINKS))
    for id, sources in ends.items():  # some of its links may come through redirects
        links_in = max(by_id[id].links_in - repeats[id], len(sources))
        by_id[id] = by_id[id]._replace(links_in=links_in)
    mapped = len(pages) + len(ends)
    rows = _in_order([*pages, *ends], by_id, paths, stands_for)

    frames = links_between(reader, on_map, on_map, MOST_MAPPED_LINKS, LEADS_TO_PAGE - {"link"})
    further = [(on_map[source], on_map[target]) for source, target in frames]
    further += [(row, end) for end, each in enumerate(ends.values(), len(pages)) for row in each]
    steps = list(_steps_on_map(rows, mapped))
    links = joined(page_links, further + steps, mapped)
    kept = thinned(links, steps, [row.links_in for row in rows[:mapped]], MOST_MAPPED_LINKS)
    return MapData(
        rows=rows,
        mapped=mapped,
        links=kept,
        links_left_out=len(links) - len(kept),
        pages=page_count,
        urls=totals.url_count(reader),
        link_counts=link_counts[link_counts > 0],
    )


def _count_links(reader: Reader) -> NDArray[np.int64]:
    """By URL id: how often it is linked, and from how many pages."""
    counts = np.zeros((2, totals.last_url_id(reader) + 1), np.int64)
    found: NDArray[np.int64] = np.fromiter(counts_by_target(reader), np.dtype((np.int64, 3)))
    counts[:, found[:, 0]] = found[:, 1:].T
    return counts


def _best_pages(listed: ListedUrls, ranked: Ranking, places: NDArray[np.int32]) -> Iterator[int]:
    """Lists pages for as long as they are asked for, each after those on its click path."""
    for at in ranked.order:
        yield from (id for id in listed.add(ranked.graph.pages.ids[at]) if places[id] != NONE)


def _list_others(reader: Reader, listed: ListedUrls, aliases: Mapping[int, int]) -> dict[int, int]:
    """Gives back, by id, what each alias and each listed redirect stands for."""
    others = list(listings.not_pages(reader, MOST_LISTED_OTHERS))
    others += islice(aliases, MOST_LISTED_OTHERS - len(others))
    room = listed.add_whole(others, MOST_LISTED_ON_THE_WAY)
    landings = {id: aliases.get(end, end) for id, end in landing_ids(reader) if id in listed.ids}
    listed.add_whole(landings.values(), room)
    return {**aliases, **landings}


def _rows(
    reader: Reader,
    listed: ListedUrls,
    ranked: Ranking,
    places: NDArray[np.int32],
    referrers: NDArray[np.int64],
) -> dict[int, Row]:
    """By id, in the order of listing."""
    links_in = np.zeros(len(ranked.graph.pages), np.int64)
    for block in ranked.graph.blocks():
        np.add.at(links_in, block.targets, 1)
    rows = {}
    for id, url, title, kind, status, depth in listings.described(reader, listed.ids):
        if (at := places[id]) != NONE:
            figures = float(ranked.ranks[at]), int(links_in[at]), int(ranked.graph.degrees[at])
            rows[id] = Row(url, title, kind, status, depth, *figures)
        else:
            kind_of_other = "alias" if kind == "page" else kind
            rows[id] = Row(url, title, kind_of_other, status, depth, 0, int(referrers[id]), 0)
    return {id: rows[id] for id in listed.ids}


def _dead_ends(
    reader: Reader, paths: ClickPaths, on_map: Mapping[int, int], rows: Mapping[int, Row]
) -> dict[int, set[int]]:
    """The ids of what mapped pages link to that is no page, each with the rows that link there."""

    def has_path_on_map(id: int) -> bool:
        before = paths.parent(id)
        while before is not None and rows[before].kind == "redirect":
            before = paths.parent(before)
        return before is None or before in on_map

    wanted = (id for id, row in rows.items() if _belongs_on_map(row) and has_path_on_map(id))
    ends: dict[int, set[int]] = {id: set() for id in islice(wanted, MOST_MAPPED_ENDS)}
    for source, end in links_between(reader, on_map, ends, MOST_MAPPED_LINKS, LEADS_TO_PAGE):
        ends[end].add(on_map[source])
    return {id: sources for id, sources in ends.items() if sources}


def _belongs_on_map(row: Row) -> bool:
    on_site = row.depth is not None
    return row.kind in ("error", "failed") or (on_site and row.kind in ("file", "forbidden"))


def _in_order(
    mapped: list[int], rows: Mapping[int, Row], paths: ClickPaths, stands_for: Mapping[int, int]
) -> list[Row]:
    """The map's rows, the other pages, and the rest; with the rows that each refers to."""
    pages = (id for id, row in rows.items() if row.kind == "page")
    ids = dict.fromkeys([*mapped, *pages, *rows])
    row_of: dict[int | None, int] = {id: row for row, id in enumerate(ids)}
    return [
        rows[id]._replace(
            parent=row_of.get(paths.parent(id), NONE),
            is_start=id in paths.starts,
            leads_to=row_of.get(stands_for.get(id), NONE),
        )
        for id in ids
    ]


def _steps_on_map(rows: list[Row], mapped: int) -> Iterator[tuple[int, int]]:
    """The steps of the click paths, past their redirects, and with each alias as its page."""

    def drawn_as(row: int) -> int:
        return rows[row].leads_to if rows[row].kind == "alias" else row

    for row in (row for row in range(len(rows)) if drawn_as(row) < mapped):
        before = rows[row].parent
        while before != NONE and rows[before].kind == "redirect":
            before = rows[before].parent
        if before != NONE and drawn_as(before) < mapped:
            yield drawn_as(before), drawn_as(row)
