"""A page's forms, as far as logging in needs them."""

from typing import NamedTuple

TYPED_KINDS = frozenset({"email", "number", "tel", "text"})


class Field(NamedTuple):
    kind: str  # an input's type; or `select`, `textarea` or `submit`
    name: str
    value: str
    hint: str = ""  # its id and `autocomplete`, or a button's label


class Form(NamedTuple):
    action: str | None
    method: str
    fields: tuple[Field, ...]  # those that a browser would send, and every submit button
    name: str  # with its id
    encoding: str

    def of_kind(self, *kinds: str) -> list[Field]:
        return [field for field in self.fields if field.kind in kinds]
