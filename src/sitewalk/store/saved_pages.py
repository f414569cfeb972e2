"""Saved `.html` files, put into a crawl file so that questions can read them like any page."""

import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from sitewalk.errors import InputError
from sitewalk.parse.document import description_of, parse_html, title_of
from sitewalk.schedule.entries import Entry, Part, State
from sitewalk.schedule.rows import Answered, Changes
from sitewalk.store.file import create
from sitewalk.store.writer import Writer
from sitewalk.web.bodies import pack
from sitewalk.web.results import Answer, PageFacts


def store_saved_pages(files: Sequence[str], path: Path, max_page_size: int) -> None:
    by_url = {Path(name).resolve().as_uri(): Path(name) for name in files}
    create(path, {"starts": list(by_url), "settings": {}, "ended": "done"})
    with closing(Writer(path)) as writer:
        for id, (url, file) in enumerate(by_url.items(), start=1):
            if file.stat().st_size > max_page_size:
                raise InputError(
                    f"{file} is larger than {max_page_size:,} bytes. Raise --max-page-size."
                )
            body = file.read_bytes()
            document = parse_html(body)
            facts = PageFacts(title_of(document), description_of(document))
            answer = Answer(
                200, content_type="text/html", size=len(body), body=pack(body), page=facts
            )
            entry = Entry(id, url, State.FETCHED, depth=0, have=Part.ALL)
            writer.write(
                Changes({entry: None}, answers={entry: Answered(answer, None, [])}), time.time()
            )
        writer.commit()
