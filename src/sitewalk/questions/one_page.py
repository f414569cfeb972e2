"""The page at a URL."""

from functools import partial

from sitewalk.content.reading import Content
from sitewalk.errors import InputError
from sitewalk.page import Page, page_of
from sitewalk.questions.contents import Contents
from sitewalk.questions.why import find_url
from sitewalk.store.queries import one_url
from sitewalk.web.results import StoredPage


def one_page(contents: Contents, typed: str) -> Page:
    reader = contents.reader
    url = one_url.landing_of(reader, find_url(reader, typed))
    fate = one_url.fate_of(reader, url)
    response = reader.response(fate.id) if fate.is_page else None
    if response is None or response.body is None:
        raise InputError(f"The crawl has no page at {url}: {_why_not(fate)}.")
    # It is read now, since the site may be closed before the page is used.
    content = partial(Content._make, contents.of(fate.id))
    stored = StoredPage.of(url, response.body, response.headers)
    title = one_url.title_of(reader, fate.id)
    return page_of(
        stored,
        reader.depth_of(fate.id),
        title,
        response.headers,
        content,
        is_rendered=reader.plan.settings.render,
    )


def _why_not(fate: one_url.Fate) -> str:
    if fate.status == 200:
        return f"it is {fate.content_type or 'no HTML'}, and was not read as a page"
    return fate.detail or (f"it answered {fate.status}" if fate.status else "it is still queued")
