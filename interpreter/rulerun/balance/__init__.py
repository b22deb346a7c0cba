"""The balance report: games are played, counted, estimated, tested and drawn, in that order.

Every figure is a ratio of two sums over games. So one method gives all the intervals, and any two
figures from the same deals can be compared game by game.
"""
