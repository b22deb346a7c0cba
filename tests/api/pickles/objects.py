"""Everything that a release can pickle, and what is seen of each when it is used.

    python objects.py write FOLDER   with the release that is to be pinned
    python objects.py read FOLDER    prints what is seen of the pickles there

It keeps to the public API, so that any release can run it.
"""

import gzip
import json
import pickle
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import rulerun


def failure(action):
    try:
        action()
    except rulerun.RulerunError as error:
        return error
    raise AssertionError("it did not fail")


def objects():
    import pyspiel

    from rulerun.adapters import openspiel, pettingzoo

    game = rulerun.load("leduc")
    state = game.start(5, dealer=0, decks=[game.pack[::-1]], number=2)
    state.apply(state.legal_moves()[-1])
    rulerun.save_record(state, "game.json", ["human", "easy"], 1)
    Path("bad.yaml").write_text("rulerun: 1\nname: Bad\nplayerz: 2\n")
    mistakes = failure(lambda: rulerun.load("bad.yaml"))
    env, their_game = pettingzoo.make(game), openspiel.make(game)
    env.reset(3)
    env.step(env.observe(env.agent_selection)["action_mask"].argmax())
    their_state = their_game.new_initial_state()
    for _ in range(3):
        their_state.apply_action(their_state.legal_actions()[-1])
    passing = rulerun.load("hearts").start(1)
    return {
        "game": game,
        "state": state,
        "move": passing.legal_moves()[100],
        "card": game.pack[0],
        "record": rulerun.load_record("game.json"),
        "summary": rulerun.simulate(game, 10, seed=1, jobs=1),
        "report": rulerun.report(game, games=20, seed=1, skill_games=4, jobs=1),
        "diagnostic": mistakes.diagnostics[0],
        "errors": [
            mistakes,
            rulerun.RuleError(mistakes.diagnostics[0]),
            failure(lambda: game.start(decks=[["no card"]])),
            failure(lambda: state.apply("no move")),
            failure(lambda: state.cards("no zone")),
            failure(lambda: rulerun.load_record("none.json")),
            failure(lambda: rulerun.bot_move(state, lambda view, moves: "no move")),
            rulerun.SampleError("no sample"),
            rulerun.ClusterError("no cluster"),
        ],
        "names": {name: getattr(rulerun, name) for name in rulerun.__all__ if name != "adapters"},
        "pettingzoo": env,
        "layout": env.layout,
        "openspiel_game": their_game,
        "openspiel_state": their_state,
        "openspiel_string": pyspiel.serialize_game_and_state(their_game, their_state),
    }


def played_on(state):
    while not state.is_over:
        state.apply(state.legal_moves()[0])
    return state.seed, [str(move) for move in state.moves], state.scores, state.view(0)


def made(move):
    state = rulerun.load("hearts").start(1)
    state.apply(move)
    return move.name, [str(card) for card in move.choices[0]], state.moves == [move]


def stepped_on(env):
    seen = []
    for agent in env.agent_iter():
        observation, reward, is_over, _, _ = env.last()
        seen.append((agent, reward, observation["observation"].nonzero()[0].tolist()))
        env.step(None if is_over else observation["action_mask"].argmax())
    return seen


def applied_on(state):
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    return state.history(), state.returns(), state.information_state_string(0)


def deserialised(text):
    """The game has been given to `make` by the pickles that were read before this one."""
    import pyspiel

    return applied_on(pyspiel.deserialize_game_and_state(text)[1])


def kind(value):
    """Its public name, if it is of the very class that has that name now."""
    name = type(value).__name__
    return name if type(value) is getattr(rulerun, name) else None


SEEN = {
    "game": lambda game: (kind(game), repr(game), played_on(game.start(9))),
    "state": lambda state: (kind(state), played_on(state)),
    "move": lambda move: (kind(move), made(move)),
    "card": lambda card: (kind(card), card.name, card.rank, card.suit, card.symbolic, card.colour),
    "record": lambda it: (kind(it), it.game.name, it.seats, it.pauses_shown, played_on(it.state)),
    "summary": lambda summary: (kind(summary), summary.json()),
    "report": lambda report: (kind(report), report.json(), "Leduc" in report.html()),
    "diagnostic": lambda each: (kind(each), each.file, each.line, each.code, str(each)),
    "errors": lambda errors: [(kind(error), str(error)) for error in errors],
    "names": lambda names: {name: it is getattr(rulerun, name) for name, it in names.items()},
    "pettingzoo": stepped_on,
    "layout": lambda parts: {name: (part.start, part.shape) for name, part in parts.items()},
    "openspiel_game": lambda game: (str(game), applied_on(game.new_initial_state())),
    "openspiel_state": applied_on,
    "openspiel_string": deserialised,
}


def read(folder):
    pickles = pickle.loads(gzip.decompress((folder / "pickles.gz").read_bytes()))
    seen = {name: SEEN[name](pickle.loads(each)) for name, each in pickles.items()}
    lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in seen.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def write(folder):
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        pickles = {name: pickle.dumps(each) for name, each in objects().items()}
    (folder / "pickles.gz").write_bytes(gzip.compress(pickle.dumps(pickles), mtime=0))
    (folder / "seen.json").write_text(read(folder))


if __name__ == "__main__":
    command, folder = sys.argv[1], Path(sys.argv[2]).resolve()
    if command == "write":
        write(folder)
    else:
        print(read(folder))
