"""Figures among words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitewalk.parse.quantities import read_quantities


@pytest.mark.parametrize(
    ("cell", "value", "unit"),
    [
        ("$1.5 billion", 1.5e9, "$"),
        ("£3m", 3e6, "£"),
        ("$1.5T", 1.5e12, "$"),
        ("$3 Billion", 3e9, "$"),
        ("₹5 crore", 5e7, "₹"),
        ("3 m", 3, "m"),
        ("5778 K", 5778, "K"),
        ("12k", 12000, ""),
        ("~1,200 km (750 mi)", 1200, "km"),
        ("−4.5 °C", -4.5, "°C"),
        ("17%[a]", 17, "%"),
    ],
)
def test_spellings(cell, value, unit):
    assert read_quantities([cell], ".") == {cell: (value, unit)}


def test_beside_thousands_m_is_million():
    assert read_quantities(["3m", "900k"], ".") == {"3m": (3e6, ""), "900k": (9e5, "")}


@pytest.mark.parametrize(
    "cells",
    [
        ["1st", "2nd"],
        ["€5 Mrd"],
        ["3-4"],
        ["Room 5"],
        ["1 kg", "a", "b"],
        ["1 Elm", "2 Oak", "3 Ash", "4 Fir"],
    ],
)
def test_what_is_no_quantity(cells):
    assert read_quantities(cells, ".") == {}


@given(
    st.integers(-(10**9), 10**9),
    st.sampled_from(["kg", "km²", "MB", "ms"]),
    st.sampled_from(["", "*", " (2019)"]),
)
def test_a_unit_and_a_remark_leave_the_value_alone(value, unit, remark):
    cell = f"{value:,} {unit}{remark}"
    assert read_quantities([cell], ".") == {cell: (value, unit)}
