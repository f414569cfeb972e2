"""A small blog that a test changes between two crawls."""

import random
from pathlib import Path

import sitewalk
from sitewalk.urls.parts import target_of


def prose(seed, words=60):
    pick = random.Random(seed)
    return " ".join("".join(pick.choices("aeioubdklmnrst", k=5)) for _ in range(words)) + "."


def framed(title, body, *, head="", side="Open daily.", theme="a"):
    return (
        f"<meta charset=utf-8><title>{title}</title>{head}"
        f"<div class=top-{theme}><a href=/>Home</a></div>"
        f"<div class=text-{theme}><h1>{title}</h1>{body}</div>"
        f"<div class=side-{theme}><p>{side}</p></div>"
    )


ENTRIES = {
    "article": "<article><h2><a href={0}>{1}</a></h2><p>{2}</p><a href={0}>More</a></article>",
    "card": "<div class=card><a href={0}><h3>{1}</h3></a><div>{2}</div></div>",
    "flat": "<h2><a href={0}>{1}</a></h2><p>{2}</p>",
    "item": "<ul><li><time>1 May</time> <a href={0}>{1}</a></li></ul>",
}


def blog(numbers, *, entry="article", intro="Notes from the garden.", texts=(), **frame):
    """Three posts on a page, the highest number first."""
    texts = {n: prose(n) for n in sorted(numbers, reverse=True)} | dict(texts)
    routes = {f"/post/{n}": framed(f"Post {n}", f"<p>{text}", **frame) for n, text in texts.items()}
    entries = [ENTRIES[entry].format(f"/post/{n}", f"Post {n}", t[:59]) for n, t in texts.items()]
    pages = range(0, len(entries), 3)
    for at in pages:
        older = f"<a href=/page/{at + 3}>Older</a>" * (at != pages[-1])
        body = (
            f"<p>{intro}</p>" * (at == 0)
            + f"<div class=list>{''.join(entries[at : at + 3])}</div>"
            + f"<div>Page {at // 3 + 1} of {len(pages)} {older}</div>"
        )
        routes[f"/page/{at}" if at else "/"] = framed(f"Blog {at}", body, **frame)
    return routes


def crawl_both(serve, before, after, *, start="", old=(), **options):
    """Into old.db and new.db, from two hosts."""
    for name in ("old.db", "new.db"):
        Path(name).unlink(missing_ok=True)
    servers = serve(before), serve(after, "127.0.0.2")
    sitewalk.crawl(servers[0].url, "old.db", workers=0, **dict(old)).close()
    sitewalk.crawl(servers[1].url + start, "new.db", workers=0, **options).close()
    return servers


def records(**selectors):
    with sitewalk.open("old.db") as old, sitewalk.open("new.db") as new:
        return list(new.diff(old, **selectors))


def found(**selectors):
    """Kind and path of each change, and its suggestion if it has one."""
    return sorted(
        (each.change, *(target_of(url) for url in (each.url, each.suggestion) if url))
        for each in records(**selectors)
    )
