"""The machine program: its nodes, and how it is built, printed, verified and made faster."""
