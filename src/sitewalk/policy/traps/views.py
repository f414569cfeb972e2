"""What a URL adds to a known one. That part takes the blame: `do=edit`, not `?id=home&do=edit`."""

from typing import NamedTuple

from sitewalk.policy.traps.families import Families, Family
from sitewalk.policy.traps.leads import Lead
from sitewalk.policy.traps.seen import Seen
from sitewalk.policy.traps.shapes import Part, Shape


class View(NamedTuple):
    pattern: str  # of its family
    base: int  # the mark of the URL without the added part
    added: Part | None  # None: the whole query, since no one parameter is the added one


class Views:
    def __init__(self, urls: Seen, families: Families) -> None:
        self._urls = urls
        self._families = families

    def note(self, shape: Shape) -> None:
        self._urls.add(shape.mark)

    def of(self, shape: Shape, lead: Lead) -> list[View]:
        """With two or more, the URL is a *combination*, as a sorted and filtered list is."""
        views = [
            View(self._pattern(shape, part), shape.mark - mark, part)
            for part, mark in shape.parts
            if self._is_added(shape, part, mark)
        ]
        if views or len(shape.names) < 2:
            return views
        # Filters lead on to combinations that are far from any known URL.
        exhausted = self._exhausted_parameters(shape) if lead.run else []
        return exhausted or [View(self._query_pattern(shape, lead), shape.mark, None)]

    def to_blame(self, views: list[View]) -> list[View]:
        """Of a combination, not the parts that mostly bring content."""
        return [each for each in views if not self._is_productive(each)] or views

    def families(self, views: list[View]) -> list[Family]:
        """Of the parts that are to blame."""
        return [self._families.to_change(view.pattern) for view in self.to_blame(views)]

    def _is_added(self, shape: Shape, part: Part, mark: int) -> bool:
        if part.name is None and part.value.isdigit():
            return False  # `/1/2` is no view of `/2`
        return part.is_address or shape.mark - mark in self._urls

    def _exhausted_parameters(self, shape: Shape) -> list[View]:
        parameters = ((part, mark) for part, mark in shape.parts if part.name)
        views = (
            View(self._pattern(shape, part), shape.mark - mark, part) for part, mark in parameters
        )
        return [
            view
            for view in views
            if (family := self._families.find(view.pattern)) and family.is_exhausted
        ]

    def _is_productive(self, view: View) -> bool:
        family = self._families.find(view.pattern)
        return family is not None and family.is_productive

    def _query_pattern(self, shape: Shape, lead: Lead) -> str:
        """Views link to queries of ever new kinds. Those share a family, until one bears fruit."""
        own = self._families.find(pattern := f"{shape.pattern} as a view")
        if lead.is_from_view and not (own and own.row_began_at):
            return f"{shape.pattern.partition('?')[0]}?… linked only by views"
        return pattern

    def _pattern(self, shape: Shape, part: Part) -> str:
        if part.name is None:
            return f"{shape.section}/{part.value}"
        pattern = f"{shape.section}?…&{part.name}="
        is_split = part.is_word and self._families.split_by(f"{pattern}…", part.value)
        return pattern + (part.value if is_split else "…")
