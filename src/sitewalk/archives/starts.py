"""The start URLs of an archive: those that it names, or else the first page of each site."""

from sitewalk.archives.captures import Scan
from sitewalk.archives.index import BestCapture, CaptureIndex
from sitewalk.urls.parts import bare_site_of, path_of, site_of, target_of
from sitewalk.web.links import EMBEDS
from sitewalk.web.results import Answer, Want


def starts_of(scan: Scan, index: CaptureIndex) -> list[str]:
    """There is none only if there is no page."""
    stated = [chain for url in scan.stated_starts if (chain := _chain_to_page(url, index))]
    covered = {site_of(chain[-1].capture.url) for chain in stated}
    # Where a file names its starts, its other sites are only what those led to.
    chains = [
        chain
        for url, best in index.by_url.items()
        if not (stated and best.capture in scan.in_files_that_name_starts)
        and not is_robots_txt(url)
        if (chain := _chain_to_page(url, index)) and site_of(chain[-1].capture.url) not in covered
    ]
    chains.sort(key=lambda chain: (chain[0].first_date, target_of(chain[0].capture.url) != "/"))
    if stated or len(_first_of_each_site(chains)) > 1:
        embedded = _embedded(index) if chains else set()
        on_their_own = [chain for chain in chains if not _is_part_of_a_page(chain, scan, embedded)]
        chains = on_their_own if on_their_own or stated else chains[:1]
    return [*dict.fromkeys(chain[0].capture.url for chain in stated + _first_of_each_site(chains))]


def pdfs_in(index: CaptureIndex) -> list[str]:
    """They are the starts of an archive that has no page, such as one of a list of documents."""
    return [url for url, best in index.by_url.items() if _seems_pdf(url, best.media_type)]


def _seems_pdf(url: str, media_type: str | None) -> bool:
    if media_type is None:
        return False
    return media_type.endswith("pdf") or path_of(url).lower().endswith(".pdf")


def is_robots_txt(url: str) -> bool:
    return target_of(url) == "/robots.txt"


def _chain_to_page(url: str, index: CaptureIndex) -> list[BestCapture]:
    """The redirects that end on a page, from where they reach its site; or else nothing."""
    chain = list(index.chain(url))
    if not chain or not chain[-1].is_page:
        return []
    sites = [bare_site_of(each.capture.url) for each in chain]
    elsewhere = [at for at, site in enumerate(sites) if site != sites[-1]]
    return chain[max(elsewhere, default=-1) + 1 :]


def _first_of_each_site(chains: list[list[BestCapture]]) -> list[list[BestCapture]]:
    firsts: dict[str, list[BestCapture]] = {}
    for chain in chains:
        firsts.setdefault(site_of(chain[-1].capture.url), chain)
    return list(firsts.values())


def _is_part_of_a_page(chain: list[BestCapture], scan: Scan, embedded: set[str]) -> bool:
    page = chain[-1].capture
    is_beacon = page.kind != "revisit" and not page.body.size
    return is_beacon or page.url in embedded or scan.is_part_of_a_page(page)


def _embedded(index: CaptureIndex) -> set[str]:
    """The pages that a page of another site has as a frame, or takes for an image or the like."""
    found = set()
    for url, best in index.by_url.items():
        answer = index.result(url, Want.PAGE) if best.is_page else None
        for links in answer.links if isinstance(answer, Answer) else ():
            if links.kind == "frame" or links.kind in EMBEDS:
                elsewhere = (each for each in links.urls if site_of(each) != site_of(url))
                found |= {hop.capture.url for each in elsewhere for hop in index.chain(each)}
    return found
