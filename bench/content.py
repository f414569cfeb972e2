"""Tables beside pandas, and sepia beside a loop over the pixels."""

import io
import os
import timeit
from pathlib import Path

import numpy as np
import pandas
from PIL import Image

import sitewalk
from bench import harness
from bench.harness import goal, measure, scratch, show
from sitewalk.images.filters import sepia


def best(job, repeat):
    return min(timeit.repeat(job, number=1, repeat=repeat))


def tables():
    file = Path(os.environ["SITEWALK_TEST_DATA"], "tables/pandas/banklist.html")
    html = file.read_text()
    with sitewalk.open_pages(file) as site:
        assert len(list(site.table(0))) == len(pandas.read_html(io.StringIO(html))[0])
        ours = best(lambda: list(site.table(0)), 20)
    theirs = best(lambda: pandas.read_html(io.StringIO(html)), 20)
    print(f"  banklist.html: {ours * 1000:.1f} ms, and {theirs * 1000:.1f} ms with pandas")
    goal("times as fast as pandas.read_html", theirs / ours, at_least=3)


def sepia_by_pixel(photo):
    pixels = photo.load()
    for y in range(photo.height):
        for x in range(photo.width):
            r, g, b = pixels[x, y]
            pixels[x, y] = (
                min(int(0.393 * r + 0.769 * g + 0.189 * b), 255),
                min(int(0.349 * r + 0.686 * g + 0.168 * b), 255),
                min(int(0.272 * r + 0.534 * g + 0.131 * b), 255),
            )


def photos():
    noise = np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8)
    photo = Image.fromarray(noise).resize((4000, 3000))
    ours, looped = best(lambda: sepia(photo), 3), photo.copy()
    theirs = best(lambda: sepia_by_pixel(looped), 1)
    assert sepia(photo).tobytes() == looped.tobytes()
    print(f"  sepia on 12 megapixels: {ours:.2f} s, and {theirs:.1f} s in a loop")
    goal("times as fast as the loop", theirs / ours, at_least=20)
    with scratch() as folder:
        photo.save(folder / "photo.jpg")
        (folder / "index.html").write_text("<img src=photo.jpg>")
        run = measure(harness.sitewalk("images", ".", "--dir", "out", "--filter", "sepia"), folder)
    show("the whole images command", run)
    goal("MB for it", run.megabytes, at_most=500)


def main():
    if os.environ.get("SITEWALK_TEST_DATA"):
        tables()
    else:
        print("  The tables are skipped: SITEWALK_TEST_DATA does not name the public test sets.")
    photos()
