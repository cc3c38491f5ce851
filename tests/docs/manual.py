"""The manual's pages, and the fenced blocks in them."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

FENCED = re.compile(r"^ *(```+|~~~+)(?P<info>.*)\n(?P<text>(?:.*\n)*?) *\1 *$", re.MULTILINE)


@dataclass
class Block:
    place: str
    language: str
    marks: dict  # the words after the language, as in ```sh status=1
    text: str


def read(path):
    return Path(path).read_text("utf-8")


def blocks_of(page):
    source, blocks = read(page), []
    for match in FENCED.finditer(source):
        language, *marks = match["info"].split() or [""]
        line = source.count("\n", 0, match.start()) + 1
        blocks.append(Block(f"{page.name}:{line}", language,
                            dict(mark.partition("=")[::2] for mark in marks),
                            textwrap.dedent(match["text"])))
    return blocks


def prose_of(page):
    return FENCED.sub("", read(page))
