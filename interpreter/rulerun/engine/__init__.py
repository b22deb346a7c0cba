"""The machine program put to work.

A game in progress, `play.Play`, is a block of integers and a log of chance outcomes and moves.
Views, undo and records all come from the log. Only `stepper` takes a machine from stop to stop.
"""
