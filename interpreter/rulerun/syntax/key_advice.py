"""What to say of a key that is misnamed or misplaced, or that is given the wrong shape."""

from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence

_SYNONYMS = {
    "about": ("description", "text"),
    "cards": ("count", "number"),
    "deals": ("rounds", "hands"),
    "do": ("then", "steps", "effect"),
    "highest": ("most", "max", "score"),
    "if": ("when", "condition"),
    "lowest": ("least", "fewest", "min"),
    "moves": ("actions",),
    "per": ("owner",),
    "seen_by": ("visible", "hidden", "public", "face_up"),
    "start": ("default", "initial", "value"),
    "when": ("if", "condition"),
}
_JOKERS = 'write "extra: {jokers: {ranks: [Joker], copies: 2}}"'
# By the key that holds it, and then the stray key.
_STRAYS = {
    ("deck", "ranks"): 'move it out of "deck", to the top level',
    ("deck", "jokers"): _JOKERS,
    ("", "suits"): 'put it under "deck"',
    ("win", "when"): 'only a score wins; to stop early, write "end game if CONDITION" as a step',
}
_SHAPES = {
    "choose": 'name what is chosen, as in "choose: {card: hand}"',
    "deal": 'write it like "deal: {from: stock, to: hand, cards: 5}"',
    "deck": 'write it like "deck: {suits: [clubs, diamonds, hearts, spades]}"',
    "extra": _JOKERS,
    "if_able": 'write it like "if_able: {follow suit: {when: CONDITION}}"',
    "invariants": 'give each a name, as in "NAME: CONDITION"',
    "moves": 'write each as "NAME:", with no "- " and no [ ]',
    "phases": 'write each as "NAME:", with no "- " and no [ ]',
    "players": 'write it as "4", "2..6" or "[2, 4]"',
    "require": 'for one condition, write "when" in its place',
    "rules": 'write each as "NAME: VALUE"; prose goes under "about"',
    "suits": 'name them, as in "[clubs, diamonds, hearts, spades]"',
    "teams": 'give how many, as in "teams: 2"; partners then sit apart',
    "win": 'write it like "win: {highest: points}"',
    "zones": 'write each as "NAME:", with no "- " and no [ ]',
}
_SHORT_FOR = {"variables": "start", "options": "default"}


def key_meant(key: str, free: list[str]) -> str | None:
    return next((name for name in free if key in _SYNONYMS.get(name, ())), None)


def advice_on_stray(path: list[str], key: str) -> str:
    return _STRAYS.get((".".join(path), key), "")


def advice_on_shape(path: list[str], node: Node) -> str:
    """`path` has the keys that lead to the node."""
    parent, key = ["", "", *path][-2:]
    if isinstance(node, Scalar) and parent in _SHORT_FOR:
        return f'write "{key}: {{{_SHORT_FOR[parent]}: {node.text[:40]}}}"'
    if key == "copies" and isinstance(node, Mapping):
        example = next((each for each in node.pairs if each != "else"), "A")
        advice = f'write "if rank == {example} then {node.text(example, "3")[:20]} else '
        return advice + f'{node.text("else", "1")[:20]}", or make this a table and give its name'
    if key in ("start", "without") and isinstance(node, Sequence):
        items = ", ".join(each.text for each in node.items if isinstance(each, Scalar))[:60]
        return f'write "{"card in " if key == "without" else ""}({items})", in round brackets'
    return _SHAPES.get(key, "") if parent not in (*_SHORT_FOR, "zones", "rules", "tables") else ""
