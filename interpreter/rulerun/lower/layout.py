"""Where everything lies in memory. A game carries only the state that it uses.

The state block depends on the definition, players and options, and on nothing in `Build`: a block
can move between any two builds of one game.
"""

from bisect import bisect_left, bisect_right
from itertools import takewhile
from math import comb

from rulerun.diagnostics import limits
from rulerun.ir.builder import Builder, Field, Table
from rulerun.ir.nodes import Space
from rulerun.lower.build import Build
from rulerun.model.program import walk
from rulerun.model.setup import Basis, Setup
from rulerun.model.sizes import MASK_BITS, OVER_MASK_BITS, mask_words, variable_room
from rulerun.model.steps import Deal, Gather, Shuffle, Step, Steps, Swap, Transfer, Turn
from rulerun.model.tallies import key_count
from rulerun.model.values import Call, Variable, ZoneValue
from rulerun.runtime.subset import Named

LARGEST_SPREAD = 7
"""The most cards in a group whose choices are counted rather than listed."""
PATIENCE = 32
"""So many passes through loops go by, with no chance or choice, before a cycle is looked for.
It is a power of two, since `has_cycled` saves a position only at those."""
BATCH = 8192
"""The most games that one call of `playouts` can play."""
COLUMNS = ("status", "decisions", "steps", "winners")
"""What `playouts` writes of each game. Then come each seat's score, and whether each seat won."""
GAUGE_WORDS = 3
"""The sum of a gauge's readings, how many there were, and the last deal that it was read in."""
_TALLIED_WORDS = 2**16


def whole_pack(setup: Basis) -> list[int]:
    """The mask of every card."""
    cards = len(setup.pack)
    return [2 ** min(MASK_BITS, cards - first) - 1 for first in range(0, cards, MASK_BITS)]


_COMBINATIONS = [min(comb(n, k), 2**40) for k in range(LARGEST_SPREAD + 1) for n in range(64)]


def combinations(code: Builder) -> Table:
    return code.table(_COMBINATIONS)


def _stock(setup: Setup) -> int:
    """The zone that every deal gathers the cards in, or -1 if that depends on play."""
    match setup.program.opening[0]:
        case Gather(target=ZoneValue(zone=zone, owner=None, slot=None)):
            return setup.first_place[zone.name]
    return -1


def _is_shuffled_whole(opening: Steps) -> bool:
    """Whether no card can move between a deal's gathering and its first shuffle."""
    before = takewhile(lambda step: step is not deal_shuffle(opening), opening)
    return not any(isinstance(n, Transfer | Deal | Swap | Shuffle) for n in walk(tuple(before)))


def deal_shuffle(opening: Steps) -> Step:
    """The one that every deal has, of the zone that the cards were gathered in."""
    stock = getattr(opening[0], "target", None)
    return next(step for step in opening if isinstance(step, Shuffle) and step.zone is stock)


class Layout:
    def __init__(self, code: Builder, setup: Setup, build: Build) -> None:
        self._code = code
        self.setup = setup
        self.build = build
        self.state: dict[str, Field] = {}
        self.scratch: dict[str, Field] = {"work_left": code.work_left}
        self.variables: dict[Variable, Field] = {}
        self.ordered = sum(place.zone.ordered for place in setup.places)
        program = setup.program
        nodes = list(walk((program.everything, program.probes)))
        called = {node.builtin.name for node in nodes if isinstance(node, Call)}
        self.keeps_owner = "owner" in called
        self.keeps_facing = "face_up" in called or any(
            node.face_up for node in nodes if isinstance(node, Turn | Transfer | Deal)
        )
        self._stock = _stock(setup)
        is_lazy = build.playouts and not build.hook and _is_shuffled_whole(program.opening)
        self.lazy_stock = self._stock if is_lazy else -1
        """The zone whose shuffle a playout leaves unfinished for as long as it can, or -1."""
        self._lay_out_state()
        cards, players = len(setup.pack), setup.players
        self.add_scratch(step_limit=1, chance_key=1, bot_key=1, move_draw=1, scripted=1)
        self.add_scratch(automatic=1, script=cards, cards=cards, wanted=len(program.deck.faces))
        self.add_scratch(unplaced=cards, undrawn=1, draw_key=1)
        self.add_scratch(scores=players, winners=players)
        if build.playouts:
            columns = {"results": len(COLUMNS) + 2 * players, "buckets": 2, "counts": 3}
            self.scratch |= {name: code.reserve(count * BATCH) for name, count in columns.items()}
            self.add_scratch(playing=1, tallies=self.batch * len(self.tallies))

    def _lay_out_state(self) -> None:
        setup = self.setup
        cards, zones, ordered = len(setup.pack), len(setup.places), self.ordered
        self._add_state(status=1, steps=1, decisions=1, chances=1, quiet=1)
        first = self._code.module.state_size
        self._add_variables(tallies=True)
        self._add_state(gauges=GAUGE_WORDS * len(setup.program.gauges))
        self.tallies = range(first, self._code.module.state_size)
        """The words of the tallies and then of the gauges, which `playouts` keeps of each game."""
        self.batch = min(BATCH, max(1, _TALLIED_WORDS // max(1, len(self.tallies))))
        """The most games in one call of `playouts` whose tallies are all kept."""
        self._add_state(pc=1, subject=1, decision=1)
        self._add_variables(tallies=False)
        words = mask_words(setup)
        self._add_state(mask=zones * words, size=zones if words > 1 else 0)
        self._add_state(place=cards, above=cards + ordered, below=cards + ordered)
        self._add_state(owner=cards if self.keeps_owner else 0)
        self._add_state(face_up=words if self.keeps_facing else 0)

    def _add_state(self, **sizes: int) -> None:
        self.state |= {name: self._code.allocate(Space.STATE, size) for name, size in sizes.items()}

    def add_scratch(self, **sizes: int) -> None:
        for name, size in sizes.items():
            self.scratch[name] = self._code.allocate(Space.SCRATCH, size)

    def _add_variables(self, tallies: bool) -> None:
        for variable in self.setup.program.variables:
            if variable.is_tally == tallies:
                self._code.span = variable.span
                size = self.cells(variable) * self.width(variable)
                self.variables[variable] = self._code.allocate(Space.STATE, size)

    def cells(self, variable: Variable) -> int:
        return self.setup.owners(variable) * key_count(self.setup, variable)

    def width(self, variable: Variable) -> int:
        """The words of one value. A list starts with its length."""
        return 1 + variable_room(self.setup, variable) if variable.type.is_list else 1

    def finish(self, row: int) -> dict[str, Named]:
        """Closes the state block, and returns what the routines can name."""
        code, setup = self._code, self.setup
        self.add_scratch(snapshot=code.module.state_size, snapshot_loop=1)
        seats = [place.owner if place.zone.per == "player" else None for place in setup.places]
        faces = range(len(setup.program.deck.faces))
        fixed: dict[str, Named] = {
            "players": setup.players,
            "cards": len(setup.pack),
            "zones": len(setup.places),
            "ordered": self.ordered,
            "words": mask_words(setup),
            "over_mask_bits": OVER_MASK_BITS,
            "row": row,
            "batch": BATCH,
            "first_tally": self.tallies.start,
            "tallies": len(self.tallies),
            "tallied_games": self.batch,
            "position": self.state["pc"].start,
            "state_size": code.module.state_size,
            "patience": PATIENCE,
            "work": limits.WORK,
            "events": int(self.build.events),
            "is_hooked": int(self.build.hook is not None),
            "has_twins": int(setup.has_twins),
            "keeps_owner": int(self.keeps_owner),
            "keeps_facing": int(self.keeps_facing),
            "has_goal": int(setup.program.win.goal is not None),
            "highest_wins": int(setup.program.win.highest),
            "zone_owner": code.table([-1 if seat is None else seat for seat in seats]),
            "faces": len(faces),
            "first_twin": code.table([bisect_left(setup.pack, face) for face in faces]),
            "last_twin": code.table([bisect_right(setup.pack, face) - 1 for face in faces]),
            "each_card": code.table(range(len(setup.pack))),
            "has_one_stock": int(self._stock >= 0),
            "lazy_stock": self.lazy_stock,
            "all_in_stock": code.table([self._stock] * len(setup.pack)),
            "all_unowned": code.table([-1] * len(setup.pack)),
            "face": code.table(setup.pack),
            "next_card": code.table(range(1, len(setup.pack) + 1)),
            "previous_card": code.table(range(-1, len(setup.pack) - 1)),
            "whole_pack": code.table(whole_pack(setup)),
            "combinations": combinations(code),
        }
        return {
            **{f"state.{name}": field for name, field in self.state.items()},
            **{f"scratch.{name}": field for name, field in self.scratch.items()},
            **{f"fixed.{name}": value for name, value in fixed.items()},
            "state.word": Field(Space.STATE, 0, code.module.state_size),
            "scratch.word": Field(Space.SCRATCH, 0, code.module.scratch_size),
        }
