"""What a page's login form would send."""

import pytest

from sitewalk.parse.document import parse_html
from sitewalk.parse.forms import session_forms
from sitewalk.parse.references import References
from sitewalk.parse.resolver import Resolver
from sitewalk.policy.login import filled_in


@pytest.mark.parametrize(
    ("charset", "sent"),
    [
        ("latin1", b"%E9"),
        *((each, b"%C3%A9") for each in ("utf-8", "utf-16", "x-user-defined", "iso-2022-cn")),
    ],
)
def test_a_form_can_be_sent_in_whatever_encoding_it_names(charset, sent):
    html = f"<form accept-charset={charset}><input name=u><input name=p type=password>"
    document = parse_html(html.encode(), "utf-8")
    (form,) = session_forms(References(document, "http://a.test/", Resolver()))
    assert filled_in(form, "a", "é") == b"u=a&p=" + sent
