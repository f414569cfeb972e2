"""What a crawl left unchecked, and the option that would check it."""

from sitewalk.audit.targets import NOT_THE_SITES_FAULT
from sitewalk.store.queries import totals
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.web.reasons import Reason

_CUTS = (
    *(Reason.DEPTH, Reason.MAX_PAGES, Reason.EXCLUDED, Reason.TRAP, Reason.NOFOLLOW),
    *(Reason.NOT_FOLLOWED, Reason.NOT_ARCHIVED, Reason.LIVE_SITE),
)
_REMEDIES: dict[str, str] = {
    Reason.OFF_SITE: "on other sites; --external checks them",
    Reason.ASSET: "of images, scripts and other assets; --assets checks them",
    Reason.ROBOTS: "closed by robots.txt; on your own site, --ignore-robots checks them",
    Reason.DEPTH: "beyond --depth; raise it to check them",
    Reason.MAX_PAGES: "beyond --max-pages; raise it to check them",
    Reason.EXCLUDED: "left out by --include, --exclude or --under-path",
    Reason.NOFOLLOW: "behind nofollow links; --no-obey-nofollow checks them",
    Reason.NOT_FOLLOWED: "whose links do not match --follow; --no-follow checks them",
    Reason.TRAP: "cut as traps; --follow-traps checks them",
    Reason.IMPORTS: "of style sheets in imports that seem to have no end",
    Reason.ACTION: "that may change the site; --follow-actions GLOB checks those that do not",
    Reason.PRIVATE: "at private addresses; --allow-private checks them",
    Reason.LIVE_SITE: "on the live site; another --resolve checks them on staging",
    Reason.CDN: "of the site's CDN, such as /cdn-cgi/",
    Reason.PROXIED: "that _redirects has the host fetch from another site",
    Reason.BUSY: "on sites that refuse us or ask for long waits; try later, or raise --max-wait",
    Reason.TOO_LARGE: "past a limit; raise --max-page-size, --max-image-size or --max-file-size",
    Reason.NOT_ARCHIVED: "that the archive does not hold",
    "queued": "still queued; run the crawl again to go on",
}


def unchecked(reader: Reader) -> list[str]:
    """A sentence for each kind of URL whose state we do not know."""
    remedies = dict(_REMEDIES)
    if reader.meta.get("credentials"):  # robots.txt often fences off what a login can change
        remedies[Reason.ROBOTS] = "closed by robots.txt"
    if reader.archives:
        remedies[Reason.OFF_SITE] = "on other sites, which the archive does not hold"
    return [
        f"Not checked: {counted(count, 'URL')} {remedies.get(reason, f'({reason})')}."
        for reason, count in totals.left_out(reader, NOT_THE_SITES_FAULT).items()
    ] + [f"Not checked: what the archive has lost. {loss}" for loss in reader.archive_losses]


def was_cut(reader: Reader) -> bool:
    """Whether a limit may have hidden links."""
    return reader.meta["ended"] != "done" or totals.has_unread_page(reader, _CUTS)
