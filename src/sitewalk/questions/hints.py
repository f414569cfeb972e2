"""What the user should know of a file's pages that scripts fill, whatever the question is."""

from sitewalk.parse.document import parse_page
from sitewalk.parse.emptiness import is_script_shell
from sitewalk.store.queries import one_url, totals
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.web.results import INCOMPLETE

_MOST_STARTS = 10  # that are read, so that no question waits for it
_LARGEST_SHELL = 2_000_000  # bytes, with its scripts inline


def hints(reader: Reader) -> list[str]:
    if reader.plan.settings.render:
        count, first = incomplete_pages(reader)
        return [f"{counted(count, 'page')} may be incomplete, such as {first}."] if count else []
    starts = (one_url.landing_of(reader, url) for url in reader.plan.starts[:_MOST_STARTS])
    shell = next((url for url in starts if is_shell(reader, url)), None)
    return [shell_hint(shell)] if shell else []


def shell_hint(url: str) -> str:
    if url.startswith("file:"):
        return f"{url} has little but scripts. Give the page's URL, and --render would run them."
    return f"{url} has little but scripts. A crawl with --render would run them."


def is_shell(reader: Reader, url: str) -> bool:
    id = reader.id_of(url)
    response = reader.response(id) if id and reader.is_page(url) else None
    if id is None or response is None or (response.size or 0) > _LARGEST_SHELL:
        return False
    return is_script_shell(parse_page(reader.load(reader.page(id))))


def incomplete_pages(reader: Reader) -> tuple[int, str | None]:
    """How many there are, and one of them with its reason."""
    if not reader.plan.settings.render:
        return 0, None
    count, url, detail = totals.warned(reader, INCOMPLETE)
    return count, detail and f"{url}{detail.removeprefix(INCOMPLETE)}"
