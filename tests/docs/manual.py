"""The manual's pages, and ways of reading them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
TEXT = "\n".join(page.read_text() for page in PAGES)


def says(pattern):
    """Whether any page does, however its lines are wrapped."""
    return re.search(pattern, " ".join(TEXT.split()), re.IGNORECASE) is not None


def section(page, heading):
    (body,) = re.findall(rf"^#+ {heading}\n(.*?)(?=^#+ |\Z)", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    return body


def first_column(text):
    """For each row of the first table, the names in its first cell."""
    rows = re.search(r"^\|---.*\n((?:\|.*\n)+)", text, re.MULTILINE)[1].splitlines()
    return [re.findall(r"`([^`]+)`", row.split("|")[1]) for row in rows]
