"""What a search looks for."""

from sitewalk.parse.queries import Query


def test_a_possessive_goes_only_at_the_end_of_a_term():
    """Inside one, the page has an `s` between the words, and the phrase must have it too."""
    assert Query.of("otter's? bird's-eye").terms == ["otter?", "bird's-eye"]
