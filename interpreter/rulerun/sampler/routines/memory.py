"""The fields that the routines for sampling can name. `sampler.hook` sizes them."""


class Facts:
    """What one seat has seen, in order. `sampler.facts` writes them, and they hold no secret."""

    seat: int
    dealer: int
    """The first."""
    sees_zone: list[int]
    sees_variable: list[int]
    """By `variable * players + owner`."""
    key: list[int]
    value: list[int]
    zone: list[int]
    """Where the card lay, or -1 if that is not known, or -2 if the value is no card."""
    bag_end: list[int]
    """Where the run of facts ends that may come in any order with this one."""


class Stops:
    """The shuffles and decisions that the seat has seen. The last is where the game now stands."""

    count: int
    status: list[int]
    subject: list[int]
    """The seat or the zone, or -1 for any."""
    first: list[int]
    """Its facts: the words of its move that were seen, and then all that followed."""
    name: list[int]
    """The move's; or -1 if it was secret, and -2 if it has yet to be shown."""
    seen: list[int]
    words: list[int]
    """How many words its move had after the name, of which `seen` were seen; -1 if unknown."""
    deal: list[int]
    """The stop at which its deal's first shuffle is."""
    place: list[int]
    """Its part of `world.word`."""


class World:
    """A guess at all that the seat has not seen, and what came of playing it."""

    start: list[int]
    """The state block at the first stop."""
    word: list[int]
    """For a shuffle, the whole pack in the order that the cards shuffled are to take, bottom first,
    and then the mask of those that were shuffled in the last replay.
    For a decision, its number plus one and a row, or 0 if no move is chosen yet; and then the mask
    of the zone that it took unseen cards from.
    """
    journal: list[int]
    """Pairs of a place in `word` and what it held, so that a change can be taken back."""
    journalled: int
    random: int
    step_limit: int
    work: int
    """Steps replayed, and a share for each move that had to be listed."""

    replaying: int
    """Still set if a rule failed on the way."""
    transcribing: int
    stop: int
    fact: int
    fact_end: int
    flaws: int
    flaw_fact: list[int]
    """The fact that was missed, or -1."""
    flaw_card: list[int]
    """The card that came instead, or -1."""
    progress: int
    """How far the replay agreed with the facts."""
    distance: int
    """How far it was from them there."""
    place: list[int]
    """By card: its zone at the first flaw."""
    seen: list[int]
    """By card: the last stop after which it was seen, or -1."""
    shuffled: list[int]
    """By card: the stop at which it was last shuffled."""
    named: list[int]
    """By card: the last stop since then at which a hidden move named it, or -1."""

    label: list[int]
    """By card: the card that takes its part."""
    link: list[int]
    link_stop: list[int]
    """With the one above, by card: whose part it could take, and from which stop."""
    trial: int
    """Where the change on trial begins in the journal, or -1 if there is none."""
    held_cost: int
    best_cost: int
    """The world that has it is the one that taking back the whole journal gives."""
    stuck: int
    """Changes tried since the best cost fell."""
    astray: int
    """Changes tried since the world was as good as the best."""
    loose: list[int]
    """The cards that mixing moves about."""
    loose_count: int
    origin: list[int]
    """`shuffled`, as it was when mixing began."""
    tries: int

    spelt_choice: list[int]
    spelt_value: list[int]
    spelt_card: list[int]
    """With the two above, the words of a move. It is -1 for a word that is no card."""


class Known:
    """Known when the routines are compiled. A *shape* is a move of a decision."""

    first_shape: list[int]
    """By decision."""
    name: list[int]
    is_secret: list[int]
    spread: list[int]
    """By shape: how many cards it names if it is spread, or else 0."""
    counted: list[int]
    """By shape: the word of its row at which its counted choice starts, or else 0."""
    word_kind: list[int]
    word_choice: list[int]
    """With the one above, by `shape * row + word`."""
    detour: int
    """The most words of the journal that repair may have to take back."""
    flaws: int


facts = Facts()
stops = Stops()
world = World()
known = Known()
