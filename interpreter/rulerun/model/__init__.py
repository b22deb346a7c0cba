"""The typed program: what a checked definition says, and the settings of one game of it."""
