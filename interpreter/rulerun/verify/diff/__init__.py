"""Plays two definitions side by side.

The *subject* is the one that a difference is told of: it leads in each game, and an example passes
on it. `comparison.compare` is the whole of `rulerun diff`, and a `search.Search` only asks
whether play differs.
"""
