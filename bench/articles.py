"""The content of lone article pages, beside trafilatura's."""

import gzip
import json
import os
import re
import warnings
from collections import Counter
from pathlib import Path
from statistics import fmean

import sitewalk
from bench.harness import goal, scratch

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")  # its DependencyWarning
    import trafilatura


def shingles(text):
    """Each run of four words, counted. A shorter text is one run."""
    words = re.findall(r"\w+", text)
    starts = range(max(len(words) - 3, 1)) if words else ()
    return Counter(tuple(words[start : start + 4]) for start in starts)


def score(pairs):
    """Mean precision, mean recall and their F1, for pairs of the right text and the one found."""
    precisions, recalls = [], []
    for right_text, found_text in pairs:
        right, found = shingles(right_text), shingles(found_text)
        shared = (right & found).total()
        if found:
            precisions.append(shared / found.total())
        if right:
            recalls.append(shared / right.total())
    precision, recall = fmean(precisions or [0]), fmean(recalls or [0])
    if precision + recall == 0:
        return 0, 0, 0
    return precision, recall, 2 * precision * recall / (precision + recall)


def our_text(html):
    with scratch() as folder:
        # The labels are of the text as UTF-8, whatever the page declares.
        (folder / "page.html").write_text(html, encoding="utf-8-sig")
        with sitewalk.open_pages(folder / "page.html") as site:
            return site.page(next(site.pages()).url).text


def trafilatura_text(html):
    return trafilatura.extract(html, include_comments=False) or ""


def measure_f1(name, extract, articles):
    precision, recall, f1 = score((each["article"], extract(each["html"])) for each in articles)
    print(f"  {name}: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")
    return f1


def main():
    if not os.environ.get("SITEWALK_TEST_DATA"):
        print("  Skipped: SITEWALK_TEST_DATA does not name the public test sets.")
        return
    file = Path(os.environ["SITEWALK_TEST_DATA"], "articles/articles.jsonl.gz")
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        articles = [json.loads(line) for line in lines]
    measure_f1("trafilatura", trafilatura_text, articles)
    ours = measure_f1("sitewalk", our_text, articles)
    goal(f"F1 on {len(articles)} articles", ours, at_least=0.955)
