"""The addresses in a table's cells."""

from sitewalk.parse.cells import NOTE_MARK
from sitewalk.parse.document import Document, Element, base_url
from sitewalk.urls.resolving import absolute

_NO_ADDRESS = ("javascript:", "vbscript:", "data:", "blob:", "about:")


class CellLinks:
    def __init__(self, document: Document, url: str) -> None:
        self._base = base_url(document, url)
        self._encoding = document.encoding or "utf-8"
        self._known: dict[Element | None, str] = {None: ""}  # a span asks many times

    def of(self, cell: Element | None) -> str:
        """A prepared cell's addresses, with spaces between them."""
        if cell is not None and cell not in self._known:
            links = (link for link in cell.select("a[href]") if not _is_footnote(link))
            addresses = (self._absolute(link.attr("href") or "") for link in links)
            self._known[cell] = " ".join(dict.fromkeys(filter(None, addresses)))
        return self._known[cell]

    def _absolute(self, href: str) -> str | None:
        if href.strip() in ("", "#"):  # a button for a script
            return None
        whole = absolute(href, self._base, self._encoding)
        return None if whole.startswith(_NO_ADDRESS) else whole.replace(" ", "%20")


def _is_footnote(link: Element) -> bool:
    """Preparing a cell leaves an empty link where its mark was a superscript."""
    if "#" not in (link.attr("href") or ""):
        return False
    text = link.text.strip()
    if not text:
        return link.select_one("*") is None
    return len(text) <= 4 and NOTE_MARK.fullmatch(text) is not None
