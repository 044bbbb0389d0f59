"""Checks each link and anchor of the manual, and that the README leads to every page."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

README = Path("README.md")
PAGES = sorted(Path("docs").glob("*.md"))


def prose(page: Path) -> str:
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults() -> Iterator[str]:
    if not PAGES:
        yield "docs/ has no pages"
    for page in [README, Path("CHANGELOG.md"), *PAGES]:
        for link in re.findall(r"\]\(([^):\s]+)\)", prose(page)):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page}: {link} leads nowhere"
    for page in PAGES:
        if f"({page})" not in README.read_text():
            yield f"the README has no link to {page}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
