"""What the name of a column or a row says of it, in the commonest languages of the web."""

import re

_RANK = re.compile(
    r"\b(?:rank(?:ing)?|rang|rango|platz|puesto|classement)\b|順位|排名|순위"
    r"|^(?:#|№|n[or°º]|s\.? ?no|sl\.? no|rk|pos|position|place|posición|posição|место)\.?$",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"(?:^|[ _-])(?:id|code|zip|postcode|isbn|sku|ean|upc|gtin\d*|cert|fips|phone|version|#)$"
    r"|^(?:(?:foot)?notes?|refs?\.?)$",
    re.IGNORECASE,
)
_TOTAL_WORD = (
    r"(?:grand |sub-?)?totals?|totale|totaal|totalt|sum|summe|summa|suma|gesamt|insgesamt"
    r"|ensemble|razem|ogółem|итого|всего|合計|合计|総計|总计|總計|小計|小计|計|합계"
)
_ONLY_TOTAL = re.compile(rf"\W*(?:{_TOTAL_WORD})(?:\W*+|[^\w(]*+\(.*\))", re.IGNORECASE)
_AVERAGE = re.compile(r"(?:overall|average|avg|mean|median|career)\W*", re.IGNORECASE)
_HAS_TOTAL = re.compile(
    rf"\b(?:{_TOTAL_WORD}|all|overall|world|worldwide|combined)\b", re.IGNORECASE
)
_YEAR = re.compile(
    r"\b(?:year|yr|season|census|jahr|année|año|ano|anno|jaar|år|rok|год"
    r"|founded|established|released?|built|opened|born|died)\b|年",
    re.IGNORECASE,
)
_MONTH = re.compile(r"month|monat|mois|mes|mês|mese|maand|月", re.IGNORECASE)
_UNIT = re.compile(r"units?|einheit|unité|unidad|unità|単位|单位", re.IGNORECASE)
_UNNAMED = re.compile(r"column [0-9]+")


def is_rank_name(name: str) -> bool:
    return _RANK.search(name) is not None


def is_code_name(name: str) -> bool:
    return _CODE.search(name) is not None


def is_total_name(name: str) -> bool:
    return _ONLY_TOTAL.fullmatch(name) is not None


def is_average_name(name: str) -> bool:
    """At the end of a table it sums the rest up. Elsewhere it may be a grade."""
    return _AVERAGE.fullmatch(name) is not None


def may_be_total_name(name: str) -> bool:
    """As "Total revenue" is, and "Total Recall" is not. Only the figures can tell."""
    return _HAS_TOTAL.search(name) is not None


def is_year_name(name: str) -> bool:
    return _YEAR.search(name) is not None


def is_month_name(name: str) -> bool:
    return _MONTH.fullmatch(name) is not None


def is_unit_name(name: str) -> bool:
    return _UNIT.fullmatch(name) is not None


def is_unnamed(name: str) -> bool:
    return _UNNAMED.fullmatch(name) is not None
