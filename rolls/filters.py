"""Small pieces of a roll as templates draw them."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from campaign.engine import Die, Line, Mark
from campaign.engine.words import signed

SYMBOLS = {-1: ("✕", "removes a success"), 1: ("✓", "a success"), 2: ("✓✓", "two successes")}


@lru_cache(maxsize=2_000)
def die_caption(die: Die) -> Markup:
    """What was placed on a die and what it counted for, in signs and, for screen readers, in words."""
    signs = ["↻"] if die.again else []
    words = ["from 10 Again"] if die.again else []
    for stack in die.stacks:
        signs.append(signed(stack))
        words.append(f"with {signed(stack)}")
    if die.mark is Mark.DROPPED:
        words.append("dropped")
    elif die.mark is not Mark.PLAIN and die.worth:
        symbol, meaning = SYMBOLS[die.worth]
        signs.append(symbol)
        words.append(meaning)
    if not words:
        return Markup()
    return Markup('<small aria-hidden="true">{}</small><span class="unseen">{}</span>').format(
        " ".join(signs), ", ".join(words)
    )


def lines_in_brief(lines: Iterable[Line]) -> str:
    return ", ".join(f"{line.label} {line.value}" for line in lines if line.counted)


def pairs(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, value) for value in values]


def weighted_mean(counts: Iterable[tuple[int, int]]) -> float:
    return sum(face * times for face, times in counts) / sum(times for _, times in counts)


FILTERS = {
    "die_caption": die_caption,
    "lines_in_brief": lines_in_brief,
    "pairs": pairs,
    "weighted_mean": weighted_mean,
}
