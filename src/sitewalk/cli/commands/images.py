"""List the images, or save them, through filters if you like.

Example:
  sitewalk images https://example.org --dir pictures --filter grayscale
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_output, add_page_filter, add_source


def declare(parser: Parser) -> None:
    add_source(parser, several=True, help="a file from `crawl --images`, or URLs (one page each)")
    add = parser.add_argument
    add("--dir", metavar="DIR", help="save the images in this folder")
    add("--prefix", default="", metavar="TEXT", help="begin each file name so")
    add(
        "--filter",
        action="append",
        default=[],
        metavar="F",
        help="sepia, grayscale, flip, mirror, darken=0.3, border=10,#ff0000 "
        "or resize=800x600; repeatable",
    )
    add_page_filter(parser)
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk import ImageInfo
    from sitewalk.cli.printing import emit
    from sitewalk.cli.sources import opened
    from sitewalk.images.saving import checked_filters

    checked_filters(arguments.dir, arguments.prefix, arguments.filter)
    with opened(arguments, depth=0, images=True) as site:
        if arguments.dir is None:
            images = site.images(page=arguments.page)
        else:
            how = {"prefix": arguments.prefix, "filters": arguments.filter, "page": arguments.page}
            images = iter(site.save_images(arguments.dir, limit=arguments.limit, **how))
        emit(arguments, ImageInfo, images)
