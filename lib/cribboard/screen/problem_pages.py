"""The pages that tell of problems with the configuration or with saving."""

from cribboard.screen.page import ROWS, Page, wrap

_PROBLEM_MS = 5000


def problem(problems: list[str], now: int) -> Page:
    """Draw each problem in turn, a screenful at a time."""
    screens = []
    for text in problems:
        lines = wrap(text)
        screens += [lines[at : at + ROWS - 1] for at in range(0, len(lines), ROWS - 1)]
    index = now // _PROBLEM_MS % len(screens)
    page = Page()
    page.heading("Problem" if len(screens) == 1 else f"Problem {index + 1}/{len(screens)}")
    for row, line in enumerate(screens[index]):
        page.text(1 + row, 0, line)
    return page
