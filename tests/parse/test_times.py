"""Years, dates and periods."""

from contextlib import suppress

import pytest
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

from sitewalk.parse.times import EPOCH, AmbiguousDatesError, read_times

DATES = st.lists(st.dates(EPOCH.date().replace(1800), EPOCH.date().replace(2100)), min_size=1)


def days(dates):
    return [(date - EPOCH.date()).days for date in dates]


@given(DATES, st.sampled_from(["en", "en_GB", "de", "fr", "it", "nl", "pl", "ru", "ja", "zh"]))
def test_dates_in_words_are_read(dates, locale):
    texts = [format_date(date, "long", locale) for date in dates]
    assert read_times(texts) == ("dates", days(dates))


@given(
    DATES, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%b-%Y"])
)
def test_dates_in_digits_are_read_right_or_not_at_all(dates, pattern):
    try:
        assert read_times([date.strftime(pattern) for date in dates]).places == days(dates)
    except AmbiguousDatesError:
        assert pattern.endswith("/%Y") and all(date.day <= 12 for date in dates)


@given(st.lists(st.lists(st.sampled_from([*"0129-/.: Tq年²٣", "2024", "may", "31"])).map("".join)))
def test_any_text_has_a_place_or_none(texts):
    with suppress(AmbiguousDatesError):
        times = read_times(texts)
        assert times is None or len(times.places) == len(texts)


@pytest.mark.parametrize(
    ("texts", "kind", "places"),
    [
        (["FY2020", "2021*", "", "2022年"], "years", [2020, 2021, None, 2022]),
        (["1999/00", "2011-12"], "periods", [1999, 2011]),
        (["2023 Q4", "Q1 '24"], "periods", [2023.75, 2024]),
        (["Nov", "Dec", "Jan"], "periods", [11, 12, 13]),
        (["Dec", "Feb"], "periods", [12, 14]),
        (["Dec", "Nov", "Oct"], "periods", [12, 11, 10]),
        (["Q4", "Q1"], "periods", [0.75, 1]),
        (["Dec 31", "Jan 1"], "periods", [11322, 11323]),
        (["Mar-30", "Mar-31", "Apr-01"], "periods", [11046, 11047, 11048]),
        (["Mar-24", "Jun-24"], "periods", [2024.25, 2024.5]),
        (["23:00", "0:30"], "periods", [23, 24.5]),
        (["9:30", "14:00"], "periods", [9.5, 14]),
        (["1970-01-02T12:00:00Z", "1970-01-02T12:00+06:00"], "dates", [1.5, 1.25]),
    ],
)
def test_spellings(texts, kind, places):
    assert read_times(texts) == (kind, places)


@pytest.mark.parametrize("texts", [["May", "Smith"], ["3.11.2"], ["2024-02-30"], ["12", "13"], []])
def test_what_is_no_time(texts):
    assert read_times(texts) is None
