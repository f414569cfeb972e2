"""What a server says of a file that it offers for download."""

from sitewalk.web.headers import Headers

_LONGEST_FIELD = 2000  # the parser's time grows with the square of this


def offered_name(headers: Headers) -> str:
    """The file name in Content-Disposition. Empty if there is none that can be read."""
    from email.message import Message  # slow to import, and seldom needed

    message = Message()
    message["content-disposition"] = (headers.get("content-disposition") or "")[:_LONGEST_FIELD]
    try:
        return message.get_filename("")
    except (TypeError, ValueError):  # as for parts numbered wrongly, or an odd charset
        return ""
