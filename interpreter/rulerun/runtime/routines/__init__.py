"""The parts of the machine program that are the same for every game.

`runtime.subset` compiles these modules, and says what they may contain.
"""
