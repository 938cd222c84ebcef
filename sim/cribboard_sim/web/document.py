"""The page's HTML, with the beginner's rules put in from the manual."""

import re
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt

from cribboard_sim import sources

FOLDER = Path(__file__).parent / "page"
_RULES_HEADING = "## How to play cribbage on this board\n"


def html(keeper: str, head: str = "", foot: str = "") -> str:
    """`keeper` says where the game is kept. `head` and `foot` are the site's own HTML."""
    page = Template((FOLDER / "index.html").read_text(encoding="utf-8"))
    return page.substitute(rules=_rules(), keeper=keeper, head=head, foot=foot)


def _rules() -> str:
    """The manual's pictures and other pages do not come along."""
    manual = (sources.ROOT / "docs/playing.md").read_text(encoding="utf-8")
    section = manual[manual.index(_RULES_HEADING) :].partition("\n## ")[0]
    whole = MarkdownIt().enable("table").render(section)
    return re.sub(r"<img [^>]*>|</?a\b[^>]*>", "", whole)
