"""Where the site's style sheets point to other files."""

from collections.abc import Collection, Iterator

from sitewalk.parse.resolver import Resolver
from sitewalk.parse.style_sheets import places_in_sheet
from sitewalk.policy.preview import preview_mapper
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader


def places_in_style_sheets(
    reader: Reader, among: Collection[str]
) -> Iterator[tuple[str, str, str, int]]:
    """The sheet's URL, the target, its kind, and the first line of that sheet that names it.

    Only the targets `among` these count, and a sheet that has none of them is not parsed.
    """
    resolver = Resolver(preview_mapper(reader.plan))
    for id, url, targets in listings.style_sheets(reader):
        wanted = {each for each in targets if each in among}
        response = reader.response(id) if wanted else None
        if response is None or response.body is None:
            continue
        for target, kind, line in places_in_sheet(url, response.body, response.headers, resolver):
            if target in wanted:
                yield url, target, kind, line
