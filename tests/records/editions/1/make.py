"""Wrote the files here, under release 0.1. Run it in this folder."""

import json
import pickle
from itertools import count
from pathlib import Path

import rulerun

state = rulerun.load("envoys.yaml").start(3)
positions = []
for made in count():
    positions.append([state.view(seat)["zones"] for seat in range(2)])
    if made in (2, 7) or state.is_over:
        rulerun.save_record(state, f"after_{made}.json")
    if made == 2:
        Path("after_2.pickle").write_bytes(pickle.dumps(state))
    if state.is_over:
        break
    legal = state.legal_moves()
    state.apply(legal[made % len(legal)])
Path("course.json").write_text(json.dumps({"positions": positions, "scores": state.scores}) + "\n")
