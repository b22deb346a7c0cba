import numpy as np

import rulerun

game = rulerun.load("hearts", options={"deals": 1})
tables = rulerun.batch(game, size=4, seed=1)
print(tables.size, tables.seed, tables.game.name, tables.observations.shape, tables.masks.shape)
print(tables.to_move.tolist(), tables.numbers.tolist(), list(tables.layout))
print(tables.named(tables.observations)["cards.hand"].sum(axis=(1, 2)).tolist())
ended = np.zeros(4, bool)
while not ended.all():
    rewards, ended = tables.step(tables.masks.argmax(axis=1))
print(rewards.tolist(), tables.truncated.tolist(), tables.numbers.tolist())

state = rulerun.load("holdem", players=3, options={"stack": 1_000_000}).start(2)
print(len(state.legal_moves()), state.legal_moves()[-1], state.find("raise 500000").choices)
rulerun.save_record(state, "saved.json", names=["A", "B", "C"])
print(rulerun.load_record("saved.json").names)

card = rulerun.load("quayside").pack[0]
print(card.name, dict(card.properties), bool(card.text))
print(rulerun.simulate(rulerun.load("robbery"), 20, seed=1, jobs=1).json()["tallies"])
