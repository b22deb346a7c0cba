"""What an observing build adds to a game. `runtime.subset` says what these may contain."""
