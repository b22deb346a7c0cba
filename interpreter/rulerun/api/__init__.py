"""`Game` and `State` as programs use them: thin faces on the packages above."""
