"""Pages in which `audit` finds nothing, unless a test plants a fault."""

import random
import string

from tests.support.server import Reply


def words(count, seed):
    rng = random.Random(seed)
    return " ".join("".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(count))


def healthy(name, *, head="", body="", footer="", **parts):
    """Its `main` begins on line 3. `parts` replace the page's own."""
    parts = {
        "html": '<html lang="en">',
        "title": f"<title>{name}</title>",
        "description": f'<meta name="description" content="All about {name}.">',
        "h1": f"<h1>{name}</h1>",
        "text": words(120, name),
        **parts,
    }
    return (
        f"<!doctype html>{parts['html']}<head>{parts['title']}{parts['description']}\n"
        f'{head}</head><body><nav><a href="/">Home</a></nav>\n'
        f"<main>{parts['h1']}<p>{parts['text']}</p>{body}</main>\n"
        f"<footer>{footer}</footer></body></html>"
    )


def links(*hrefs):
    return "".join(f'<a href="{href}">go</a> ' for href in hrefs)


def site_with(routes, *, linked=None, **everywhere):
    """A home page that links to these routes, and to a few healthy pages."""
    others = {f"/about-{name}": healthy(f"About {name}", **everywhere) for name in "abcd"}
    body = links(*others, *(routes if linked is None else linked))
    return {"/": healthy("Home", body=body, **everywhere), **others, **routes}


def picture(size=100):
    return Reply(b"x" * size, type="image/png")
