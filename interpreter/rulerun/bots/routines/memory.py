"""The fields that the search names, besides the sampler's and the learner's."""


class Search:
    is_watching: int
    """The seats' memories are being kept. Mixing is quicker without."""
    heard: list[int]
    """The move that is being read."""
    likelihood: int
    halvings: int
    """How likely the others' moves were in this world: the first, halved so many times."""
    choices: int
    """How many the policy has made or read."""

    root: list[int]
    mind: list[int]
    """The state block and the seats' memories that rollouts start from."""
    is_hasty: int
    """Rollouts are played at random."""
    is_dealt_out: int
    base: list[int]
    scores: list[int]
    """By seat: at the root, and at the end of the deal."""
    own: int
    theirs: int
    won: int
    lost: int
    """In the last rollout: the gains, and the wins, of the seat and of all on other sides."""


class Given:
    """Known when the routines are compiled."""

    memory_size: int
    """The fields of `mind` from `place` on that last from move to move, in words."""


search = Search()
given = Given()
