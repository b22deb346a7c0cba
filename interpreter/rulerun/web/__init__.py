"""The card table in a browser.

All that a client is told of a game comes through `views.sight`, for that client's seat. A move is
on disk before anyone hears of it. A table changes only under its lock, and the engine runs only in
worker threads, so the event loop does nothing but pass messages.
"""
