"""A second opinion on what a definition means, and random games to ask it about.

`table`, `expressions` and `game` are an interpreter of the typed program, written from
docs/language.md to be plainly right. They import nothing that comes after `rulerun.model`.
"""
