"""On real applications a crawl ends by itself; logged in, it reads all and changes nothing."""

import re
import subprocess

from bench.apps import visitor
from bench.apps.dokuwiki import dokuwiki
from bench.apps.mediawiki import mediawiki
from bench.apps.php import PASSWORD
from bench.apps.wordpress import wordpress
from bench.exact import rows
from bench.harness import SITES, START, goal, measure, nginx, scratch, sitewalk

SECONDS = 60
WITHOUT_SESSION = re.compile(r"/lib/exe/(?:css|js|jquery|manifest)\.php")  # DokuWiki opens none


def crawl(app, user, *, by_form):
    name = f"{app.name}, as {user} by {'--login' if by_form else '--auth'}"
    login = ("--login", app.login) if by_form else ()
    before = app.state()
    app.take_log()
    with scratch() as folder:
        options = ("--ignore-robots", "--files", "--max-time", SECONDS, "-o", "site.db")
        measure(
            sitewalk("crawl", app.start, "--auth", f"{user}:{PASSWORD}", *login, *options), folder
        )
        file, log = folder / "site.db", app.take_log()
        ((pages, actions),) = rows(file, "SELECT count(title), sum(reason = 'action') FROM pages")
        found = subprocess.check_output(
            sitewalk("find", file, "--regex", r"Secret \d+\."), text=True
        )
    read = [n for n in range(app.secrets) if f"Secret {n}." in found]
    print(f"  {name}: {pages:,} pages in {len(log):,} requests; {actions:,} actions left out")
    changes = sorted(map(str, before ^ app.state()))
    for change in changes[:10]:
        print(f"    {change[:200]}")
    goal(f"{name}: changes", len(changes), at_most=0)
    goal(f"{name}: private pages read", len(read), at_least=app.secrets)
    # A lost session would have meant a second login, or requests as nobody.
    goal(f"{name}: POSTs", sum(each.method != "GET" for each in log), at_most=int(by_form))
    since_login = log[max((at for at, each in enumerate(log) if each.method != "GET"), default=0) :]
    users = [each.user for each in since_login[1:] if not WITHOUT_SESSION.match(each.target)]
    goal(f"{name}: requests as nobody", len(users) - users.count(user), at_most=0)


def manuals():
    for name, site in SITES.items():
        with nginx(site.folder), scratch() as folder:
            measure(sitewalk("crawl", START, "--auth", "a:b", "--assets", "-o", "site.db"), folder)
            query = f"SELECT url FROM pages WHERE reason = 'action' AND url LIKE '{START[:-10]}%'"
            goal(f"the {name} manual: pages lost", len(rows(folder / "site.db", query)), at_most=0)


def logged_in():
    with dokuwiki() as app:
        for user in ("alice", "admin"):
            crawl(app, user, by_form=False)
            crawl(app, user, by_form=True)
    with wordpress() as app:
        crawl(app, "admin", by_form=True)
    with mediawiki() as app:
        crawl(app, "Admin", by_form=True)
    manuals()


def main():
    visitor.main()
    logged_in()
