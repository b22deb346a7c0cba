from rulerun.api.state import play_of
from rulerun.sampler.knowledge import knowledge_of
from rulerun.views.happenings import Shuffled
from support.games import game_of, walk
from support.work import LONG_MATCH


def test_deals_start_at_their_shuffles_and_clones_share_the_starts():
    for state in walk(game_of(LONG_MATCH).start(0, dealer=1), 0, moves=7):
        known = knowledge_of(play_of(state), 0)
        shuffles = [at for at, each in enumerate(known.history) if isinstance(each, Shuffled)]
        assert known.deal_starts() == [0, *shuffles[1:]]
        assert known.last_start.number == state.move_count // 2
        assert known.first_dealer == 1
        assert knowledge_of(play_of(state.clone()), 0).last_start is known.last_start
