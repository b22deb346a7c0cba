"""`rulerun lsp`: the checker behind the Language Server Protocol.

Nothing here decides what a word means. The checker does, and an `Observer` takes notes. Places are
offsets in a file's text as the checker reads it, and only `documents` knows an editor's positions.
"""
