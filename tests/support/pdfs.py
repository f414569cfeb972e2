"""A writer of small PDFs."""

import hashlib
import io

from tests.support.server import Reply

# Code 1 is the ligature fi, and code 2 a soft hyphen.
_FONT = (
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica"
    " /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [1 /fi /uni00AD] >> >>"
)
_PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
_PADDING = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")
SCAN = object()  # a page that is one picture


def pdf(*pages, title=None, password=None, padding=0):
    """A page is its lines of text. With a password it is encrypted; with "", for its owner only."""
    key, trailer = (None, "") if password is None else _encryption(password)
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>", _FONT]
    for page in pages:
        number = len(objects) + 3
        content = (_PICTURE if page is SCAN else _printed(page)).encode("cp1252")
        if key:
            content = _rc4(_md5(key + number.to_bytes(3, "little") + b"\0\0")[:10], content)
        objects += [_page(number, "/Font << /F 3 0 R >>"), _stream(content.decode("latin-1"))]
    if title is not None:
        objects.append(f"<< /Title <FEFF{title.encode('utf-16-be').hex()}> >>")
        trailer += f" /Info {len(objects) + 1} 0 R"
    return _file([*objects, _stream("x" * padding)], trailer)


def endless_pdf():
    """Its second page draws a form that draws another ten times, and so on, twelve deep."""
    objects = [
        *("<< /Type /Pages /Kids [4 0 R 6 0 R] /Count 2 >>", _FONT),
        *(_page(5, "/Font << /F 3 0 R >>"), _stream(_printed("a harmless start"))),
        *(_page(7, "/XObject << /X 8 0 R >>"), _stream("/X Do")),
    ]
    form = "/Subtype /Form /BBox [0 0 9 9]"
    for inner in range(9, 21):
        objects.append(
            _stream("/X Do " * 10, f"{form} /Resources << /XObject << /X {inner} 0 R >> >>")
        )
    return _file([*objects, _stream("0 0 1 1 re f", form)], "")


def served(body, type="application/pdf", **headers):
    return Reply(body, type=type, headers={k.replace("_", "-"): v for k, v in headers.items()})


def _printed(text):
    text = text.replace("ﬁ", "\x01").replace("\xad", "\x02")
    lines = " ".join(f"<{line.encode('cp1252').hex()}> Tj T*" for line in text.split("\n"))
    return f"BT /F 12 Tf 14 TL 72 720 Td {lines} ET"


def _page(content, resources):
    return f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {content} 0 R /Resources << {resources} >> >>"


def _stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def _file(objects, trailer):
    file, places = io.StringIO(newline=""), []
    file.write("%PDF-1.4\n")
    for number, each in enumerate(["<< /Type /Catalog /Pages 2 0 R >>", *objects], start=1):
        places.append(file.tell())
        file.write(f"{number} 0 obj\n{each}\nendobj\n")
    start, size = file.tell(), len(places) + 1
    file.write(f"xref\n0 {size}\n0000000000 65535 f \n")
    file.writelines(f"{place:010} 00000 n \n" for place in places)
    file.write(f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{start}\n%%EOF\n")
    return file.getvalue().encode("latin-1")


def _encryption(password):
    """Revision 2 of the standard security handler: the key, and the trailer's entries."""
    user, owner = ((each.encode() + _PADDING)[:32] for each in (password, "owner"))
    owners_entry, permissions = _rc4(_md5(owner)[:5], user), -64
    key = _md5(user + owners_entry + permissions.to_bytes(4, "little", signed=True) + b"id")[:5]
    entries = f"/O <{owners_entry.hex()}> /U <{_rc4(key, _PADDING).hex()}> /P {permissions}"
    return key, f"/Encrypt << /Filter /Standard /V 1 /R 2 {entries} >> /ID [(id) (id)]"


def _md5(data):
    return hashlib.md5(data).digest()


def _rc4(key, data):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    out, j = bytearray(), 0
    for count, byte in enumerate(data, start=1):
        i = count % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        out.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(out)
