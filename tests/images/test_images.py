"""Finding, saving and filtering images."""

import base64
import io
import json
import random
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps

from sitewalk.images.filters import parse_filter
from sitewalk.images.picture import Picture, is_svg
from sitewalk.parse.document import parse_html
from sitewalk.parse.images import Candidate, image_source, parse_srcset
from tests.support.running import run
from tests.support.server import Reply, page, redirect, text

FILTERS = ("sepia", "grayscale", "flip", "mirror", "darken=0.3", "border=3,#ff0000", "resize=20x20")


def encoded(format="PNG", image=None, **options):
    file = io.BytesIO()
    (image or Image.new("RGB", (4, 2), "teal")).save(file, format, **options)
    return file.getvalue()


def served(format="PNG"):
    return Reply(encoded(format), type=f"image/{format.lower()}")


def through(data, *filters):
    picture = Picture(data)
    return Image.open(
        io.BytesIO(picture.filtered(map(parse_filter, filters)).encode(picture.format))
    )


@pytest.mark.parametrize(
    ("html", "source"),
    [
        ('<img src="/blank.gif" data-src="/real.jpg">', "/real.jpg"),
        ('<img src=a srcset="b 480w, c,d 960w,e 640w">', "c,d"),
        ('<img src=a srcset="b 0.5x, c 1.5x">', "c"),
        ('<img srcset="data:,x 1w" data-lazy-src=b>', "b"),
        ('<picture><source srcset="big 2x"><img src=a></picture>', "big"),
        ('<picture><source srcset="a.avif"><img src=a.jpg></picture>', "a.jpg"),
        ('<picture><source media="(max-width: 400px)" srcset="s 400w"><img src=l></picture>', "l"),
        ('<picture><source media="(min-width: 60em)" srcset=l><img srcset="s 2x"></picture>', "l"),
        (
            '<picture><source media=all srcset=a><source media=all srcset="b 2x"><img></picture>',
            "a",
        ),
        (
            '<picture><source type=image/jxl srcset="x 9w"><source srcset="w 5w"><img></picture>',
            "w",
        ),
        ('<picture><source media=all><img src=a><source srcset="late 2x"></picture>', "a"),
        ("<img>", None),
    ],
)
def test_the_source_that_a_visitor_sees(html, source):
    assert image_source(parse_html(html.encode()).select_one("img")) == source


def test_a_source_is_read_for_one_image_only():
    html = b'<picture><source srcset="big 2x"> <img src=a> <img src=b></picture>'
    assert list(map(image_source, parse_html(html).select("img"))) == ["big", "b"]


@pytest.mark.parametrize(
    ("query", "holds"),
    [
        ("ONLY screen and (min-width:768px) and (max-width: 2000px)", True),
        ("(min-width: 768px) and (max-width: 1023.98px)", False),
        ("(400px < width <= 700px)", False),
        ("(width>=40rem) and (min-aspect-ratio: 4 / 3)", True),
        ("not all and (max-width: 600px)", True),
        ("print, (orientation: landscape)", True),
        ("((hover: none) or (not (pointer: coarse)))", True),
        ("(prefers-color-scheme: dark)", False),
        ("(prefers-reduced-motion)", False),
        ("(-webkit-min-device-pixel-ratio: 2), (min-resolution: 192dpi)", False),
        ("not (unheard-of: 1)", False),
        ("min-width: 800px", False),
        ("() and, (aspect-ratio: 1/0)", False),
    ],
)
def test_media_queries_are_asked_of_a_large_screen(query, holds):
    html = f'<picture><source media="{query}" srcset=yes><img src=no></picture>'
    assert image_source(parse_html(html.encode()).select_one("img")) == ("yes" if holds else "no")


@given(
    st.lists(
        st.tuples(
            st.from_regex(r"[a-z/(][a-z,/()]{0,5}[a-z]", fullmatch=True), st.integers(1, 9999)
        )
    ),
    st.sampled_from([",", " ,\n", ",, "]),
)
def test_srcset_gives_back_its_candidates(candidates, separator):
    srcset = separator.join(f"{url} {width}w" for url, width in candidates)
    assert list(parse_srcset(srcset)) == [Candidate(*each) for each in candidates]


def test_what_only_a_script_can_read_is_not_requested(serve, crawl):
    attributes = [
        'data-src="p_{width}x.png"',
        'data-src="p_%7Bwidth%7Dx.png"',
        'data-srcset="p_{width}x.png 400w, p.png?w={width} 800w"',
        'data-original="/img/{{ product.images.first.large_address }}"',
        'data-lazy-src="${base}/p.png"',
        'data-src="<%= url %>"',
        """data-src='{"small": "/s.png"}'""",
        'data-lazy="true"',
    ]
    real = "/{3F2504E0-4F89-11D3-9A0C-0305E82C3301}.png"
    home = "".join(f"<img src=p.png {each}>" for each in [*attributes, f'data-src="{real}"'])
    escaped = real.replace("{", "%7B").replace("}", "%7D")
    server = serve({"/": home, "/p.png": served(), escaped: served()})
    assert list(crawl(server.url, assets=True).check()) == []
    assert sorted(server.targets) == ["/", escaped, "/p.png", "/robots.txt"]


def test_saving(serve):
    cdn = serve(
        {"/robots.txt": text("User-agent: *\nDisallow: /no"), "/far.png": served()}, "127.0.0.2"
    )
    twins = ["/a/1.jpg", "/b/1.jpg", "/a/1.JPG", "/a/1.jpg?v=2"]
    inline = f"data:image/png;base64,{base64.b64encode(encoded()).decode()}"
    routes = {
        **dict.fromkeys(twins, served("JPEG")),
        **dict.fromkeys(["/real.png", "/img?id=7", "/img/..%2F..%2Fx.png", "/CON.png"], served()),
        "/a.jpg": served("WEBP"),
        "/b.jpg": "<h1>Log in</h1><svg></svg>",
        "/c.svg": Reply(
            '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', type="image/svg+xml"
        ),
        "/cut.png": Reply(encoded()[:43], type="image/png"),
        "/moved.png": redirect(f"{cdn.url}far.png"),
    }
    sources = [*routes, inline, "/gone.png", f"{cdn.url}no.png"]
    home = '<img src="/blank.gif" data-src="/real.png" alt="A  cat"><noscript><img src="/real.png"></noscript>'
    server = serve({"/": home + "".join(f'<img src="{each}">' for each in sources), **routes})
    result = run(
        "images", server.url, "--dir", "out", "--prefix", "p-", "--filter", "flip", "--save", "a.db"
    )
    rows = {row["url"].removeprefix(server.origin): row for row in result.rows}
    assert len(result.rows) == len(sources) and rows["/real.png"]["alt"] == "A cat"
    names = {url: Path(row["file"]).name for url, row in rows.items() if row["file"]}
    assert sorted(names.values()) == sorted(path.name for path in Path("out").iterdir())
    assert len({names[url].lower() for url in twins}) == 4 and names["/a/1.jpg"] == "p-1.jpg"
    assert [names[url] for url in ("/img?id=7", "/a.jpg", "/c.svg", inline, "/moved.png")] == [
        "p-img.png",
        "p-a.webp",
        "p-c.svg",
        "p-image.png",
        "p-moved.png",
    ]
    assert {url for url, row in rows.items() if row["error"]} == {
        "/b.jpg",
        "/cut.png",
        "/gone.png",
        f"{cdn.url}no.png",
    }
    assert "saved unfiltered" in result.err
    assert "/blank.gif" not in server.targets and cdn.targets == ["/robots.txt", "/far.png"]
    again = run("images", "a.db", "--dir", "out", "--prefix", "p-").rows
    assert [row["file"] for row in again] == [row["file"] for row in result.rows]
    assert Path("out/p-1.jpg").read_bytes() == encoded("JPEG")


def test_a_file_without_bodies_names_the_remedy_and_that_fetches_only_them(serve):
    server = serve({"/": "<img src=a.png>", "/a.png": served()})
    run("crawl", server.url, "-o", "a.db", "--assets")
    assert run("images", "a.db", "--dir", "out").refused("crawl --images")
    server.log.clear()
    run("crawl", server.url, "-o", "a.db", "--images")
    assert server.targets == ["/a.png"]
    assert [(row["width"], row["height"]) for row in run("images", "a.db").rows] == [("4", "2")]


def test_an_image_past_a_limit_is_one_row(serve):
    header = b"IHDR" + struct.pack(">IIBBBBB", 12_000, 12_000, 8, 2, 0, 0, 0)
    huge = encoded()[:12] + header + struct.pack(">I", zlib.crc32(header)) + encoded()[33:]
    routes = {"/huge": Reply(huge), "/heavy": Reply(encoded() + bytes(2000)), "/fine": served()}
    server = serve({"/": "".join(f"<img src={path}>" for path in routes), **routes})
    errors = [
        row["error"]
        for row in run("images", server.url, "--dir", "out", "--max-image-size", "1k").rows
    ]
    assert "pixels" in errors[0] and "--max-image-size" in errors[1] and errors[2] == ""


@pytest.mark.parametrize(
    "mistake",
    [
        ["--filter", "blur"],
        ["--filter", "darken=2"],
        ["--filter", "border=1,nocolour"],
        ["--prefix", "../"],
    ],
)
def test_mistakes_are_named_before_any_request(serve, mistake):
    server = serve({})
    assert run("images", server.url, "--dir", "out", *mistake).refused()
    assert server.log == []


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        (
            "sepia",
            lambda r, g, b: (
                0.393 * r + 0.769 * g + 0.189 * b,
                0.349 * r + 0.686 * g + 0.168 * b,
                0.272 * r + 0.534 * g + 0.131 * b,
            ),
        ),
        ("grayscale", lambda r, g, b: [(r + g + b) // 3] * 3),
        ("darken=0.3", lambda *colours: [c * (1 - 0.3) for c in colours]),
    ],
)
def test_the_arithmetic_is_exact_and_alpha_is_kept(name, formula):
    image = Image.frombytes("RGBA", (200, 200), random.Random(0).randbytes(160_000))
    expected = [
        [*(min(int(c), 255) for c in formula(r, g, b)), a]
        for r, g, b, a in np.array(image).reshape(-1, 4).tolist()
    ]
    assert np.array(through(encoded(image=image), name)).reshape(-1, 4).tolist() == expected


def test_geometry_and_order():
    pixels = np.arange(24, dtype=np.uint8).reshape(2, 4, 3)
    data = encoded(image=Image.fromarray(pixels))
    assert (np.array(through(data, "flip")) == pixels[::-1]).all()
    assert (np.array(through(data, "mirror")) == pixels[:, ::-1]).all()
    framed = through(data, "border=2,#ff0000", "grayscale")
    assert (framed.size, framed.getpixel((0, 0))) == ((8, 6), (85, 85, 85))
    assert [through(data, size).size for size in ("resize=2x9", "resize=90x90")] == [(2, 1), (4, 2)]


def test_sixteen_bit_grey_is_not_blown_out():
    grey = Image.fromarray(np.array([[0, 0x4000, 0xFFFF]], np.uint16))
    result = through(encoded(image=grey, transparency=0), "flip")
    assert np.array(result)[0].tolist() == [[0, 0, 0, 0], [64, 64, 64, 255], [255, 255, 255, 255]]


@pytest.mark.parametrize("format", ["GIF", "PNG", "WEBP"])
def test_an_animation_keeps_its_frames_timing_and_transparency(format):
    frames = [Image.new("RGBA", (3, 1)) for _ in range(3)]
    for at, frame in enumerate(frames):
        frame.putpixel((at, 0), (200, 10, 10, 255))
    options = {
        "save_all": True,
        "append_images": frames[1:],
        "duration": [50, 100, 150],
        "loop": 2,
        "lossless": True,
    }
    result = through(
        encoded(format, frames[0], disposal=2 if format == "GIF" else 0, **options), "mirror"
    )
    for at in range(3):
        result.seek(at)
        pixels = np.array(result.convert("RGBA"))[0]
        assert pixels[:, 3].tolist() == [255 * (x == 2 - at) for x in range(3)]
        assert (pixels[2 - at].tolist(), result.info["duration"]) == (
            [200, 10, 10, 255],
            50 * (at + 1),
        )
    assert result.info["loop"] == 2


NOISE = Image.frombytes("RGB", (64, 64), random.Random(0).randbytes(64 * 64 * 3))


@pytest.mark.parametrize("frames", [1, 2])
def test_a_lossless_webp_stays_lossless_whatever_stands_before_its_pixels(frames):
    image = NOISE.convert("RGBA")
    image.putpixel((0, 0), (9, 8, 7, 0 if frames == 1 else 255))
    more = {"save_all": True, "append_images": [image.rotate(90)] * (frames - 1)}
    data = encoded("WEBP", image, lossless=True, exact=True, icc_profile=bytes(301), **more)
    assert (np.array(through(data, "flip").convert("RGBA")) == np.array(image)[::-1]).all()


def test_a_lossy_webp_stays_lossy():
    data = encoded("WEBP", NOISE, icc_profile=b"VP8L")
    assert b"VP8 " in Picture(data).filtered([]).encode("WEBP")[:64]


def with_chunk(kind, content, damage=0):
    checksum, png = zlib.crc32(kind + content) ^ damage, encoded(image=NOISE)
    return png[:33] + len(content).to_bytes(4) + kind + content + checksum.to_bytes(4) + png[33:]


def with_segment(marker, content):
    jpeg = encoded("JPEG", NOISE)
    return jpeg[:2] + marker + (len(content) + 2).to_bytes(2) + content + jpeg[2:]


def test_imperfect_images_that_a_browser_shows_are_saved(serve):
    def cut(format, **options):
        data = encoded(format, NOISE, **options)
        return data[: len(data) * 2 // 3]

    animated = {"save_all": True, "append_images": [NOISE.rotate(90), NOISE.rotate(180)]}
    whole = [
        with_chunk(b"tEXt", b"a\0b", damage=1),
        with_chunk(b"pHYs", b"\0"),
        with_chunk(b"tRNS", b"\0"),
        with_chunk(b"iCCP", b"a\0\1xx"),
        with_chunk(b"eXIf", b"not a TIFF"),
        with_chunk(b"zTXt", b"a\0\0" + zlib.compress(bytes(3_000_000))),
        with_segment(b"\xff\xe2", b"ICC_PROFILE\0"),
        with_segment(b"\xff\xee", b"Adobe"),
        encoded("JPEG", NOISE.convert("CMYK"), icc_profile=b"junk" * 40),
        encoded("WEBP", NOISE, exif=b"not a TIFF"),
    ]
    partial = [
        *map(cut, ["PNG", "JPEG", "GIF", "BMP"]),
        cut("GIF", **animated),
        cut("PNG", **animated),
    ]
    routes = {f"/{number}": Reply(data) for number, data in enumerate(whole + partial)}
    server = serve({"/": "".join(f"<img src={path}>" for path in routes), **routes})
    plain = run("images", server.url, "--dir", "plain", "--save", "a.db")
    assert [Path(row["file"]).read_bytes() for row in plain.rows] == whole + partial
    assert plain.err.count("cut short") == len(partial)
    for row in run("images", "a.db", "--dir", "flipped", "--filter", "flip").rows:
        with Image.open(row["file"]) as image:
            assert np.array(image.convert("RGB")).shape == (64, 64, 3)


def test_a_chunk_with_a_bad_checksum_has_no_effect():
    sound, damaged = (through(with_chunk(b"tRNS", bytes(6), bit), "flip") for bit in (0, 1))
    assert (sound.mode, damaged.mode) == ("RGBA", "RGB")
    assert (np.array(damaged) == np.array(NOISE)[::-1]).all()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_upright(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = encoded(image=NOISE, exif=exif)
    assert (
        through(data).tobytes() == ImageOps.exif_transpose(Image.open(io.BytesIO(data))).tobytes()
    )


def test_the_public_images_go_through_every_filter(data):
    for case in json.loads((data / "images/expected.json").read_text()):
        original = (data / "images" / case["file"]).read_bytes()
        size = tuple(case.get("upright", (case["width"], case["height"])))
        assert Picture(original).size == through(original, "flip").size == size, case
        result = through(original, *FILTERS)
        assert max(result.size) <= 20 and not result.getexif()
        assert getattr(result, "is_animated", False) == getattr(
            Image.open(io.BytesIO(original)), "is_animated", False
        )


@pytest.mark.parametrize("embedded_on", ["/", "/later"])
def test_a_linked_image_of_no_image_type_is_kept(serve, crawl, embedded_on):
    routes = {
        "/": "<a href=p.png>Large</a><a href=/next>Next</a>",
        "/next": page("/later"),
        "/later": "",
    }
    routes[embedded_on] += "<a href=p.png><img src=p.png></a>"
    Image.new("RGB", (3, 2)).save("p.png")
    server = serve(
        routes | {"/p.png": Reply(Path("p.png").read_bytes(), type="application/octet-stream")}
    )
    (image,) = crawl(server.url, images=True, connections=1).images()
    assert (image.width, image.error) == (3, None)
    assert server.targets.count("/p.png") == (1 if embedded_on == "/" else 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_drawing_may_begin_with_a_byte_order_mark(encoding):
    assert is_svg('\ufeff<?xml version="1.0"?>\r\n<svg\r\n/>'.encode(encoding))
    assert not is_svg("\ufeff<html><svg />".encode(encoding))
