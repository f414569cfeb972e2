"""A small client-rendered app: every route is the same empty shell."""

from tests.support.server import Reply, text


def script(source):
    return Reply(source, type="text/javascript; charset=utf-8")


APP_ROUTES = {
    "/robots.txt": text("User-agent: *\nDisallow: /api/private"),
    "*": "<!doctype html><noscript>Enable scripts</noscript><div id=app></div><script src=/app.js></script>",
    "/api/prices": Reply('[["Tea", 3], ["Cake", 4]]', type="application/json"),
    "/app.js": script("""
        const views = {
          "/": async () => '<a href="/prices">Prices</a>',
          "/prices": async () => {
            await fetch("/api/private").catch(() => {});
            const rows = await (await fetch("/api/prices")).json();
            const cells = rows.map(([name, price]) => `<tr><td>${name}<td>${price}`).join("");
            return `<table><tr><th>Item<th>Price${cells}</table><a href="/about">About</a>`;
          },
          "/about": () => new Promise(done => setTimeout(done, 900, "Café")),
        };
        const show = async () => { app.innerHTML = await views[location.pathname](); };
        onclick = event => { event.preventDefault(); history.pushState(0, "", event.target.href); show(); };
        show();
    """),
}


def check_app(site, server):
    assert list(site.table(0, page="/prices")) == [
        {"Item": "Tea", "Price": "3"},
        {"Item": "Cake", "Price": "4"},
    ]
    assert [(match.depth, match.text) for match in site.find("Café|Enable", regex=True)] == [
        (2, "Café")
    ]
    assert server.targets == ["/robots.txt", "/", "/app.js", "/prices", "/api/prices", "/about"]
    assert site.why("/api/private").reason == "robots"
