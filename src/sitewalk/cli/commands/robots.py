"""Tell whether robots.txt allows some URLs.

Only robots.txt is requested.

Example:
  sitewalk robots https://example.org/search
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_crawl_options, add_output
from sitewalk.settings import LOGINS, NETWORK, OPTIONS


def declare(parser: Parser) -> None:
    parser.usage = "sitewalk robots URL... [options]"
    parser.add_argument("urls", metavar="URL", nargs="*", help="the URLs to ask about")
    add_output(parser)
    manners = ("delay", "robots", "user_agent", "timeout", "retries")
    access = [name for name, option in OPTIONS.items() if option.topic in (LOGINS, NETWORK)]
    access.remove("login")  # robots.txt is read before any login
    add_crawl_options(parser, ("urls_from", *manners, *access))


def run(arguments: Namespace) -> None:
    from sitewalk import RobotsAnswer, robots
    from sitewalk.cli.printing import check_output, emit
    from sitewalk.cli.sources import options_for_crawl

    check_output(arguments)
    options = options_for_crawl(arguments)
    emit(arguments, RobotsAnswer, robots(arguments.urls, **options))
