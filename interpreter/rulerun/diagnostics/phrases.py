"""Small pieces of plain English that messages are made of."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, pairwise

from rulerun.diagnostics.observer import observer

_LOOK_ALIKES = str.maketrans("АВЕКМНОРСТХаеорсухΑΒΕΚΜΝΟΡΤΧ", "ABEKMHOPCTXaeopcyxABEKMNOPTX")
# Control characters (but the line end), line separators, direction overrides and surrogates.
_UNPRINTABLE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]",
)


def printable(text: str) -> str:
    """The text, character for character, with nothing left that a terminal would act on."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] == "\t" else "\ufffd", text)


def inert(text: str) -> str:
    """Printable text in which no CI runner finds a command, such as `::error` or `##[group]`."""
    return re.sub(r"(?m)^(\s*):(?=:)|#(?=#(?:vso)?\[)", r"\g<0> ", printable(text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def quoted(text: str) -> str:
    text = printable(text).replace("\n", " ")
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def listed(words: Iterable[str], last: str = "or", most: int = 30) -> str:
    """`a, b or c`."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def how_to_install(extra: str) -> str:
    return f'run: pip install "rulerun[{extra}]" (in a checkout: pip install -e ".[{extra}]")'


def character_name(character: str) -> str:
    name = "TAB" if character == "\t" else unicodedata.name(character, "control character")
    return f"{name.lower()} (U+{ord(character):04X})"


@lru_cache(maxsize=10_000)
def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)
    return letters.casefold().replace("-", "_").replace(" ", "_")


@lru_cache(maxsize=10_000)
def _letter_pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(f" {text} "))


def looks_like(word: str, other: str) -> bool:
    """Whether the two differ only in letters that share a shape, such as Latin and Cyrillic K."""
    return word.translate(_LOOK_ALIKES) == other.translate(_LOOK_ALIKES)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    if meant := _nearest(word, known):
        observer().slip(word, meant)
    return meant


def _nearest(word: str, known: Iterable[str]) -> str | None:
    by_plain = {_plain(each[:80]): each for each in islice(known, 2000) if each != word}
    wanted = _plain(word[:80])
    if wanted in by_plain:
        return by_plain[wanted]
    # Short words are too short for a ratio, so swapped and doubled letters are looked for too.
    swapped = [
        each for each in by_plain if abs(len(each) - len(wanted)) < 2 and set(each) == set(wanted)
    ]
    # difflib is slow, so it sees only the likeliest.
    pairs = _letter_pairs(wanted)
    likely = sorted(by_plain, key=lambda each: -len(pairs & _letter_pairs(each)))[:20]
    close = swapped or difflib.get_close_matches(wanted, likely, n=1, cutoff=0.7)
    return by_plain[close[0]] if close else None


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """`; did you mean "hand"?`, to append to a message; failing that, `; ` and `otherwise`."""
    best = nearest(word, known)
    if best is None:
        return f"; {otherwise}" if otherwise else ""
    hint = f"; did you mean {quoted(best)}?"
    if looks_like(word, best):
        typed, meant = next(pair for pair in zip(word, best, strict=True) if pair[0] != pair[1])
        hint += f" They look alike, but you typed {character_name(typed)}"
        hint += f" for {character_name(meant)}"
    return hint


def either(word: str, known: Iterable[str]) -> str:
    """A suggestion, or else the whole list of what may stand there."""
    words = list(known)
    return suggestion(word, words, f"use {listed(words)}" if words else "")


def describe_counts(counts: tuple[int, ...]) -> str:
    if len(counts) > 2 and counts[-1] - counts[0] + 1 == len(counts):
        return f"{counts[0]} to {counts[-1]}"
    return listed(map(str, counts))


def first_sentence(prose: str) -> str:
    return re.split(r"(?<=[.!?]) ", " ".join(prose.strip().split("\n\n")[0].split()))[0]
