"""Checks moves: what they choose, when they are legal, and who sees them."""

import re
from collections.abc import Callable
from dataclasses import replace

from rulerun.check.card_list import whole_number
from rulerun.check.choices import read_choice
from rulerun.check.expressions import read_text, read_value
from rulerun.check.literals import unknown_word
from rulerun.check.scope import Scope
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import quoted
from rulerun.model.program import is_fixed
from rulerun.model.shapes import is_range
from rulerun.model.steps import (
    BlindChoice,
    Choice,
    Condition,
    GroupChoice,
    MoveRule,
    Steps,
)
from rulerun.model.types import BROKEN, CARD, TRUTH, Kind
from rulerun.model.values import (
    Text,
    broken,
)
from rulerun.syntax.nodes import TRUTHS, Mapping, Node, Scalar, as_mapping

StepReader = Callable[[Node | None, Scope], Steps]
_HEAVIEST = 100


def read_move(name: Scalar, move: Mapping, scope: Scope, read_steps: StepReader) -> MoveRule:
    if not re.fullmatch(r"[^\W\d][\w '-]*", name.text):
        message = f"{quoted(name.text)} cannot be typed as a move; use words, a letter first"
        scope.error(name.span, "bad-name", message)
    if move.damaged or move.mapping("choose").damaged:
        scope = replace(scope, incomplete=True)
    written = move.scalar("secret")
    wholly_secret = TRUTHS.get(written.text.lower()) if written else None
    secrets = move.scalars("secret") if wholly_secret is None else []
    publics = move.scalars("public")
    choices: list[Choice] = []
    after = scope
    for key, node in move.mapping("choose"):
        choice = read_choice(key, node, scope)
        is_secret, is_public = (key.text in (each.text for each in of) for of in (secrets, publics))
        choices.append(replace(choice, secret=is_secret, public=is_public))
        after = after.with_local(choice.local)
        # Were a blind card in scope here, the list of legal moves would give it away.
        scope = scope if isinstance(choice, BlindChoice) else scope.with_local(choice.local)
    for named, others in ((secrets, ["true"]), (publics, [])):
        for each in named:
            if each.text in move.mapping("choose"):
                observer().mention(each.span, move.mapping("choose").key(each.text).span)
            elif not scope.incomplete:
                known = [*move.mapping("choose").pairs, *others]
                unknown_word(each.text, each.span, "choice of this move", known, scope)
    _check_notation(move, choices, bool(wholly_secret), scope)
    _check_keys(move, choices, scope)
    refusal = _refusal(move, scope)
    conditions = _conditions(move.mapping("require"), scope)
    if when := move.scalar("when"):
        conditions = (Condition("", read_value(when, scope, TRUTH), refusal), *conditions)
    exempt = move.scalar("exempt")
    return MoveRule(
        name.text,
        name.span,
        choices=tuple(choices),
        conditions=conditions,
        duties=_conditions(move.mapping("if_able"), scope),
        exempt=read_value(exempt, scope, TRUTH) if exempt else None,
        otherwise=move.flag("otherwise"),
        refusal=refusal,
        secret=bool(wholly_secret),
        effect=read_steps(move.get("do"), after),
        short=move.flag("short"),
        weight=_weight(move, scope),
    )


def _weight(move: Mapping, scope: Scope) -> int | None:
    written = move.scalar("weight")
    if written is None or written.damaged:
        return None
    weight = whole_number(written.text)
    if weight not in range(_HEAVIEST + 1):
        scope.error(written.span, "bad-value", f"a weight is a whole number from 0 to {_HEAVIEST}")
        return None
    return weight


def typed_words(text: str) -> list[str]:
    """A move's name or text, without the differences that a player need not type."""
    return text.casefold().replace("_", " ").split()


def refuse_clashes(moves: tuple[MoveRule, ...], scope: Scope) -> None:
    """No two moves of a decision may ever be typed alike."""
    first_of = {tuple(typed_words(move.name)): move for move in reversed(moves)}
    for move in moves:
        words = typed_words(move.name)
        for length in range(1, len(words) + 1):
            other = first_of.get(tuple(words[:length]), move)
            if other is not move and (length == len(words) or _spells(other, words[length], scope)):
                message = f"{quoted(move.name)} could also be read as the move {quoted(other.name)}"
                scope.error(move.span, "duplicate-name", f"{message}; choose another name")


def _spells(move: MoveRule, word: str, scope: Scope) -> bool:
    if not move.choices:
        return False
    kind = move.choices[0].local.type
    spellings = scope.names.literals(kind.single) or (TRUTHS if kind == TRUTH else ())
    return word in map(str.casefold, spellings) or (word.isdecimal() and not spellings)


def _check_notation(move: Mapping, choices: list[Choice], is_secret: bool, scope: Scope) -> None:
    for choice in (each for each in choices if each.public):
        if is_secret or choice.secret:
            message = f"{quoted(choice.local.name)} cannot be both public and secret"
        elif choice.local.type.single not in (CARD, BROKEN) or isinstance(choice, BlindChoice):
            message = f'"public" is for cards that are named; {quoted(choice.local.name)} is '
            message += "said aloud anyway, as it is typed"
        else:
            continue
        scope.error(move.key("public").span, "conflicting-keys", message)
    others = [c for c in choices if c.local.type.kind not in (Kind.SUIT, Kind.WORD, Kind.BROKEN)]
    if move.flag("short") and (others[1:] or any(c.local.type.single == CARD for c in others)):
        message = "these choices could not be told apart in one word; a short move has suits and "
        scope.error(
            move.key("short").span, "conflicting-keys", f"{message}words, and one number or rank"
        )


def _check_keys(move: Mapping, choices: list[Choice], scope: Scope) -> None:
    for extra in [choice for choice in choices if isinstance(choice, GroupChoice)][1:]:
        message = "a move chooses at most one group of cards, or what is typed would be ambiguous"
        scope.error(extra.local.span, "conflicting-keys", message)
    if move.damaged:
        return
    can_refuse = "when" in move or "otherwise" in move or any(map(_can_refuse, choices))
    if "refusal" in move and not can_refuse and all(each.source.type != BROKEN for each in choices):
        message = '"refusal" needs "when" beside it, or a choice with "where"'
        scope.error(move.key("refusal").span, "missing-key", message)
    if "exempt" in move and "if_able" not in move:
        scope.error(move.key("exempt").span, "missing-key", '"exempt" needs "if_able" beside it')


def _can_refuse(choice: Choice) -> bool:
    return choice.is_narrowed or (is_range(choice.source) and not is_fixed(choice.source))


def _refusal(holder: Mapping, scope: Scope) -> Text | None:
    written = holder.scalar("refusal")
    return read_text(written, scope) if written and not written.damaged else None


def _conditions(written: Mapping, scope: Scope) -> tuple[Condition, ...]:
    found = []
    for name, node in written:
        condition = as_mapping(node)
        when = condition.scalar("when")
        test = read_value(when, scope, TRUTH) if when else broken(name.span)
        found.append(Condition(name.text, test, _refusal(condition, scope)))
    return tuple(found)
