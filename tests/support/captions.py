"""A caption as plain text, with each card in brackets."""

_PIPS = str.maketrans("CDHS", "♣♦♥♠")


def as_text(caption):
    rows = [
        " ".join(f"{name} {score}" for name, score, _ in caption["sides"]),
        caption["asking"],
        *lines(caption),
        words(caption["dial"]),
        caption["notice"],
        ", ".join(choices(caption)),
    ]
    return "\n".join(filter(None, rows))


def words(parts):
    return "".join(
        part if isinstance(part, str) else f"[{part['card'].translate(_PIPS)}]" for part in parts
    )


def lines(caption):
    return [" | ".join(map(words, line)) for line in caption["lines"]]


def choices(caption):
    return [
        f"{choice['place']} {choice.get('words') or words([choice])}".strip()
        for choice in caption["choices"]
    ]
