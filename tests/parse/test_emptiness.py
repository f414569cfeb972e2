import pytest

from sitewalk.parse.document import parse_html
from sitewalk.parse.emptiness import is_script_shell, looks_unfilled

SCRIPT = "<script src=a.js></script>"
MENU = "<nav><a href=/a>Birds</a><a href=/b>About</a></nav>"


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div>",
        f"{MENU}<main></main><footer>© The observatory</footer>",
        "<app-root>Loading…</app-root>",
        "<h1>Birds</h1><ul id=list></ul>",
        "<p>Loading the list of birds...",
        "<div id=root><div class=splash>Acme Dashboard</div></div>",
        "<div id=wrap><img src=spinner.gif></div>",
        "<a href=#main>Skip to content</a><div id=content></div>",
        "<h1>Prices</h1><table><thead><tr><th>Name</thead><tbody id=rows></tbody></table>",
        f"{MENU}<main><h1>Birds</h1><p>Loading…</main>",
        "<h1>Birds</h1><div id=list></div><button>Load more</button>",
        "<p>Wird geladen",
        "<p>This site requires JavaScript.",
    ],
)
def test_a_shell_is_a_place_for_scripts_to_fill(body):
    assert is_script_shell(parse_html(f"<body>{body}{SCRIPT}".encode()))


@pytest.mark.parametrize(
    "markup",
    [
        "<div id=app></div>",
        "<div id=app></div><script type=application/ld+json>{}</script>",
        f"{SCRIPT}<h1>Thank you</h1>",
        f"{SCRIPT}<p>We are closed.",
        f"{SCRIPT}<p>No usage of javax.management.loading.PrivateMLet",
        f"{SCRIPT}<p>No usage of netscape.javascript.JSObject",
        f"{SCRIPT}<h1>Loading a ferry safely</h1>",
        f"{SCRIPT}{MENU}",
        f"{SCRIPT}<img src=tern.jpg>",
        f"{SCRIPT}<div id=root><video src=tern.mp4></video></div>",
        f"{SCRIPT}<svg><circle r=5 /></svg>",
        f"{SCRIPT}<form><input name=q></form>",
        f"{SCRIPT}<frameset><frame src=a.html></frameset>",
        f"{SCRIPT}<meta http-equiv=refresh content='0; url=/a'>",
        f"{SCRIPT}<div id=app><p>{'The server wrote this. ' * 3}</div>",
        f"{SCRIPT}<p>{'An article. ' * 30}</p><div id=app></div>",
    ],
)
def test_a_short_or_wordless_page_is_no_shell(markup):
    assert not is_script_shell(parse_html(markup.encode()))


@pytest.mark.parametrize(
    ("body", "is_unfilled"),
    [
        (f"{MENU}<h1>Birds</h1>", True),
        ("<p>Something went wrong. Please try again.<button>Retry</button>", True),
        ("<p>The tern nests on the north shore.", False),
        ("<img src=tern.jpg>", False),
        ("<img src=logo.png><div id=app></div><div>Copyright by the observatory</div>", True),
        ("<p>These are the birds that we saw:</p><ul id=birds></ul>", True),
        (f"<p>{'An article. ' * 30}</p><div id=dialog></div>", False),
    ],
)
def test_a_rendered_page_may_still_be_unfilled(body, is_unfilled):
    assert looks_unfilled(parse_html(body.encode())) == is_unfilled
