"""Crawl a small bundled site, and write a sample of each output.

Example:
  sitewalk demo
"""

from argparse import Namespace

from sitewalk import InputError
from sitewalk.cli.parser import Parser

_SITE_URL = "https://gullrock.example/"
_CRAWL = f"--sitemaps --assets --images --site-url {_SITE_URL}"
# What is asked of the crawl. `@` stands for the folder of results.
_TOUR = (
    "pages -o @/pages.csv",
    "links -o @/links.csv --histogram @/links.png",
    "why /keepers/rota.html -o @/why.json",
    "find puffin -i -o @/find.csv",
    "search 'lighthouse lens' -o @/search.csv",
    "text --max-words 200 -o @/chunks.jsonl",
    "tables --table '#temperatures' --stack --plot @/weather.png -o @/weather.csv",
    "extract --each .card name=h2 pairs=.pairs link=a@href -o @/birds.csv",
    "images --dir @/images --filter sepia --filter border=8,#16384f -o @/images.csv",
    "rank -o @/rank.csv",
    "check --quiet -o @/problems.csv",
    "export --to graphml -o @/site.graphml",
    "export --to markdown -o @/markdown",
    "report -o @/report.html",
)


def declare(parser: Parser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        default="sitewalk-demo",
        help="where to write (sitewalk-demo)",
    )


def run(arguments: Namespace) -> None:
    import shlex
    from pathlib import Path

    from sitewalk import Site
    from sitewalk.cli.main import run_command
    from sitewalk.cli.printing import tell
    from sitewalk.system.console import as_typed

    def show(*words: str) -> None:
        tell(f"$ sitewalk {as_typed(*words)}")
        run_command([*words, "--no-config"])

    def placed(word: str) -> str:
        return str(folder / word.removeprefix("@/")) if word.startswith("@/") else word

    folder = Path(arguments.folder)
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / "demo.db"
    if file.exists():
        with Site(file) as site:
            if site.options.get("site_url") != _SITE_URL:
                raise InputError(f"{file} holds a crawl of another site. Choose another folder.")
        file.unlink()  # sitewalk may have been installed elsewhere since
    show("crawl", str(Path(__file__).parents[2] / "demo_site"), "-o", str(file), *_CRAWL.split())
    for command, *words in map(shlex.split, _TOUR):
        show(command, str(file), *map(placed, words))
    tell(f"Everything is in {folder}. Open {folder / 'report.html'} first.")
