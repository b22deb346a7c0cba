"""Turns the sampler's guesses into a game in progress that a seat cannot tell from the real one."""

from contextlib import suppress

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import IllegalMove, RuleError, SampleError, SetupError
from rulerun.engine.log import Origin
from rulerun.engine.play import Play, played_again
from rulerun.engine.seeds import stream
from rulerun.sampler.knowledge import knowledge_of
from rulerun.sampler.sampling import guesses
from rulerun.views.view import view_of


def sample_of(play: Play, seat: int, seed: int) -> Play:
    """See `State.sample`. A guess is played out, and taken only if it gives the same view."""
    known, view = knowledge_of(play, seat), view_of(play, seat)
    key = stream(seed, "sample")
    for guess in guesses(play.rules, known, key):
        origin = Origin(stream(key, "future") % 2**32, 0, known.first_dealer, tuple(guess.decks))
        with suppress(RuleError, IllegalMove, SetupError):
            sample = played_again(play.rules, origin, guess.moves)
            if view_of(sample, seat) == view:
                return sample
    raise SampleError(
        f"no game that looks the same to seat {seat} was found within the limit on sampling, "
        f"{limits.SAMPLE_STEPS:,} steps"
    )
