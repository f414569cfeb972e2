"""What a crawl left unchecked, and the option that would check it."""

from sitewalk.audit.targets import NOT_THE_SITES_FAULT
from sitewalk.store.reader import Reader
from sitewalk.text import counted

_CUTS = ("depth", "max-pages", "excluded", "trap", "nofollow")
_REMEDIES = {
    "off-site": "on other sites; --external checks them",
    "asset": "of images, scripts and styles; --assets checks them",
    "robots": "closed by robots.txt; on your own site, --ignore-robots checks them",
    "depth": "beyond --depth; raise it to check them",
    "max-pages": "beyond --max-pages; raise it to check them",
    "excluded": "left out by --include, --exclude or --under-path",
    "nofollow": "behind nofollow links; --no-obey-nofollow checks them",
    "trap": "cut as traps; --follow-traps checks them",
    "action": "that may change the site; --follow-actions GLOB checks those that do not",
    "private": "at private addresses; --allow-private checks them",
    "too-large": "past a size limit; --max-page-size and --max-image-size raise it",
    "queued": "still queued; run the crawl again to go on",
}
_LEFT_OUT = f"""
SELECT coalesce(reason, state), count(*) FROM url
WHERE state IN ('skipped', 'queued') AND reason IS NOT 'redirect-loop'
    OR reason IN {NOT_THE_SITES_FAULT}
GROUP BY 1 ORDER BY 2 DESC, 1
"""


def unchecked(reader: Reader) -> list[str]:
    """A sentence for each kind of URL whose state we do not know."""
    remedies = dict(_REMEDIES)
    if reader.meta.get("credentials"):  # robots.txt often fences off what a login can change
        remedies["robots"] = "closed by robots.txt"
    return [
        f"Not checked: {counted(count, 'URL')} {remedies.get(reason, f'({reason})')}."
        for reason, count in reader.rows(_LEFT_OUT)
    ]


def was_cut(reader: Reader) -> bool:
    """Whether a limit may have hidden links."""
    query = f"SELECT 1 FROM url WHERE depth IS NOT NULL AND (state = 'queued' OR reason IN {_CUTS})"
    return reader.meta["ended"] != "done" or reader.row(query) is not None
