"""Every line of SQL is in the store."""

import re
from pathlib import Path

import sitewalk

SOURCE = Path(sitewalk.__file__).parent
ON_A_PRIVATE_TABLE = re.compile(r"\b(?:FROM|JOIN|INTO|UPDATE) (?!pages\b|links\b)[a-z]|\bPRAGMA\b")


def test_only_the_store_names_the_private_tables():
    files = [file for file in SOURCE.rglob("*.py") if ON_A_PRIVATE_TABLE.search(file.read_text())]
    assert {file.relative_to(SOURCE).parts[0] for file in files} == {"store"}
