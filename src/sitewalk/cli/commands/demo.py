"""Crawl a small bundled site, and write a sample of each output."""

from argparse import Namespace

from sitewalk.cli.parser import Parser

# What is asked of the crawl: `{}` is the folder for the results.
TOUR = (
    ("pages", "-o", "{}/pages.csv"),
    ("links", "-o", "{}/links.csv", "--histogram", "{}/links.png"),
    ("why", "/keepers/rota.html", "-o", "{}/why.json"),
)


def declare(parser: Parser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        default="sitewalk-demo",
        help="where to write (sitewalk-demo)",
    )


def run(arguments: Namespace) -> int:
    import shlex
    from pathlib import Path

    from sitewalk.cli.main import main
    from sitewalk.cli.printing import tell
    from sitewalk.crawling.folder import serve_folder
    from sitewalk.store.reader import Reader

    folder = Path(arguments.folder)
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / "demo.db"
    if file.exists():
        Reader(file).close()  # only a crawl file may be replaced; its port may differ this time
        file.unlink()

    def show(*words: str) -> bool:
        tell(f"$ sitewalk {shlex.join(words)}")
        return main(words) < 2

    with serve_folder(Path(__file__).parents[2] / "demo_site") as url:
        if not show("crawl", url, "-o", str(file), "--proxy", ""):
            return 2
    for command, *words in TOUR:
        if not show(command, str(file), *(word.replace("{}", str(folder)) for word in words)):
            return 2
    tell(f"Everything is in {folder}.")
    return 0
