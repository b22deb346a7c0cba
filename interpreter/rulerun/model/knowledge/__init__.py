"""Which values the seat to move can work out from its view, whatever the state of play.

The answers err on one side: a value that is called known is the same in any two states that the
seat cannot tell apart. `flow.insights` is the way in.
"""
