"""What a page's own markup says is no content."""

from sitewalk.content import landmarks
from sitewalk.parse.document import parse_html


def test_a_page_of_nothing_but_landmarks_is_not_read_once_for_each(monkeypatch):
    readings, has_text_beside = [], landmarks.has_text_beside

    def counted(*arguments, **options):
        readings.append(arguments)
        return has_text_beside(*arguments, **options)

    monkeypatch.setattr(landmarks, "has_text_beside", counted)
    body = parse_html(b"<aside><img src=a.png></aside>" * 300).select_one("body")
    landmarks.remove_landmarks(body, has_template=True)
    assert len(body.select("img")) == 300 and len(readings) < 100
