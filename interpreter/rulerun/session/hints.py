"""What is said with a hint."""

from collections.abc import Callable

from rulerun.bots.search import Thought
from rulerun.engine.moves import Move


def reasons(thought: Thought, written: Callable[[Move], str] = str) -> str:
    """A sentence on what the best few moves are worth, or on why that is not known."""
    sentences = [f"The bot {thought.trouble}."] if thought.trouble else []
    if len(thought.worths) > 1:
        places = 1 if max(abs(worth) for _, worth in thought.worths) >= 10 else 2
        worths = [f"{written(move)} ({worth:+z,.{places}f})" for move, worth in thought.worths]
        sentences.append(f"Expected gain, in points: {'; '.join(worths)}.")
    return " ".join(sentences)
