"""A program written against a release keeps working."""

import json
from pathlib import Path

import pytest

from tests.released.surface import breaks, surface

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text())


def test_all_that_was_released_is_still_there():
    assert list(breaks(RELEASED, surface())) == []


@pytest.mark.parametrize(
    ("path", "change"),
    [
        (["sitewalk.Site"], lambda site: site.pop("why")),
        (["sitewalk.Site", "rank", "defaults"], lambda defaults: defaults.update(damping="0.9")),
        (["sitewalk.crawl"], lambda crawl: crawl.update(required="urls")),
        (["sitewalk.PageRow", "fields"], lambda fields: fields.insert(1, "new")),
        (["sitewalk crawl"], lambda options: options.pop("--depth")),
        (["view links"], list.reverse),
    ],
)
def test_each_kind_of_break_is_found(path, change):
    present = part = surface()
    for key in path:
        part = part[key]
    change(part)
    assert len(list(breaks(RELEASED, present))) == 1
