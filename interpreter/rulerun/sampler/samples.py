"""Turns the sampler's guesses into a game in progress that a seat cannot tell from the real one."""

from contextlib import suppress

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import IllegalMove, RuleError, SampleError, SetupError
from rulerun.engine.log import Origin
from rulerun.engine.play import Play, played_again
from rulerun.engine.seeds import stream
from rulerun.sampler.facts import Knowledge
from rulerun.sampler.sampling import guesses
from rulerun.views.history import Views
from rulerun.views.view import view_of


def knowledge_of(play: Play, seat: int, views: Views) -> Knowledge:
    legal = len(play.legal) if seat == play.to_move else 0
    scores = play.scores if play.is_over else ()
    return Knowledge(seat, views.history(seat, play.log), play.status, play.to_move, legal, scores)


def sample_of(play: Play, seat: int, seed: int, views: Views) -> Play:
    """See `State.sample`. A guess is played out, and taken only if it gives the same view."""
    known, view = knowledge_of(play, seat, views), view_of(play, seat, views)
    key = stream(seed, "sample")
    for guess in guesses(play.rules, known, key):
        origin = Origin(stream(key, "future") % 2**32, 0, known.first_dealer, tuple(guess.decks))
        with suppress(RuleError, IllegalMove, SetupError):
            sample = played_again(play.rules, origin, guess.moves)
            if view_of(sample, seat, Views(play.rules)) == view:
                return sample
    raise SampleError(
        f"no game that looks the same to seat {seat} was found within the limit on sampling, "
        f"{limits.SAMPLE_STEPS:,} steps"
    )
