"""Built-ins for seats and teams."""

from rulerun.ir.arithmetic import add, eq, operate, select
from rulerun.ir.nodes import Const, Expr
from rulerun.lower.builtins.registry import builtin
from rulerun.lower.items import Items, Run, filtered, scalar
from rulerun.lower.values import Site
from rulerun.model.types import NUMBER, SEAT, SEATS, TEAM, list_of


@builtin("players", (), NUMBER)
def _players(at: Site) -> Expr:
    """How many are playing."""
    return Const(at.players)


@builtin("everyone", (), SEATS)
def _everyone(at: Site) -> Items:
    """The seats, from seat 0 clockwise."""
    return Run(at.code, 0, at.players, wrap=at.players)


@builtin("seats from seat", (SEATS, SEAT), SEATS, name="from")
def _from(at: Site, seats: Items, start: Expr) -> Items:
    """Those seats in clockwise order, starting at this one or the first after it."""
    circle = Run(at.code, at.code.pin(at.present(start, 1)), at.players, wrap=at.players)
    if isinstance(seats, Run) and seats.wrap and seats.length == Const(at.players):
        return circle
    wanted = seats.indexed()
    return filtered(circle, lambda seat: at.context.contains(wanted, scalar(seat), SEAT))


@builtin("left(seat)", (SEAT,), SEAT)
def _left(at: Site, seat: Expr) -> Expr:
    """The next seat clockwise."""
    seat = at.code.pin(at.present(seat))
    return at.code.as_solid(select(eq(seat, at.players - 1), 0, add(seat, 1)))


@builtin("left(seat, n)", (SEAT, NUMBER), SEAT)
def _further_left(at: Site, seat: Expr, places: Expr) -> Expr:
    """The seat `n` places clockwise, or anticlockwise if `n` is negative."""
    further = add(at.present(seat), operate("mod", places, at.players))
    return at.code.as_solid(operate("mod", further, at.players))


@builtin("right(seat)", (SEAT,), SEAT)
def _right(at: Site, seat: Expr) -> Expr:
    """The next seat anticlockwise."""
    seat = at.code.pin(at.present(seat))
    return at.code.as_solid(select(eq(seat, 0), at.players - 1, add(seat, -1)))


@builtin("others(seat)", (SEAT,), SEATS)
def _others(at: Site, seat: Expr) -> Items:
    """Every other seat, clockwise from its left."""
    return Run(at.code, at.code.pin(_left(at, seat)), at.players - 1, wrap=at.players)


@builtin("seat(n)", (NUMBER,), SEAT)
def _seat(at: Site, number: Expr) -> Expr:
    """The seat with this number, counting from 0."""
    number = at.code.pin(number)
    at.refuse_outside(number, 0, Const(at.players), f"the seats are 0 to {at.players - 1}")
    return operate("mod", number, at.players) if isinstance(number, Const) else number


@builtin("teams", (), list_of(TEAM))
def _teams(at: Site) -> Items:
    """The teams."""
    return Run(at.code, 0, at.context.basis.teams)


@builtin("team(seat)", (SEAT,), TEAM)
def _team(at: Site, seat: Expr) -> Expr:
    """The team that it plays for."""
    teams = at.context.basis.teams
    table = at.code.table([each % teams for each in range(at.players)])
    return at.code.as_solid(table[at.present(seat)])


@builtin("members(team)", (TEAM,), SEATS)
def _members(at: Site, team: Expr) -> Items:
    """Its seats."""
    team, teams = at.code.pin(at.present(team)), at.context.basis.teams
    return filtered(_everyone(at), lambda seat: eq(operate("mod", scalar(seat), teams), team))
