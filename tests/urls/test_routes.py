import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitewalk.urls.routes import document_of, route_in, split_place, unfolded, with_route_of


@pytest.mark.parametrize(
    ("href", "route", "place"),
    [
        ("#/guide", "#/guide", ""),
        ("app.html?a=1#!/guide/", "#!/guide/", ""),
        ("#/guide#usage", "#/guide", "usage"),
        ("#/item?id=3", "#/item?id=3", ""),
        ("#/café au lait?", "#/caf%C3%A9%20au%20lait", ""),
        ("#/", "", ""),
        ("#!/#usage", "", "usage"),
        ("#usage", "", "usage"),
        ("#!", "", "!"),
        ("#a/b", "", "a/b"),
        ("/guide", "", ""),
    ],
)
def test_a_fragment_is_a_route_or_a_place(href, route, place):
    assert route_in(href) == (route, place)


def test_an_id_is_a_place_where_docsify_wrote_it():
    assert route_in("#/guide?v=2&id=usage", ids_are_places=True) == ("#/guide?v=2", "usage")
    assert route_in("#/?id=usage", ids_are_places=True) == ("", "usage")


def test_a_route_unfolds_into_a_path():
    assert unfolded("http://a/app/index.html?a=1#!/list?b=2") == "http://a/app/list?a=1&b=2"


@given(st.text("#!/?&=id. é%\\\t\x00", max_size=12))
def test_a_route_has_one_spelling_and_never_changes_the_document(rest):
    url = with_route_of(f"#/{rest}", "http://a/app")
    assert document_of(url) == "http://a/app"
    assert with_route_of(url, "http://a/app") == url
    assert split_place(f"{url}#usage") == (url, "usage")
