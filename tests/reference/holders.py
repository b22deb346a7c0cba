"""Which zone or variable a name means."""

from reference.table import Failure


class Holders:
    """A part of `Evaluator`."""

    def variable(self, node, names):
        """A mapping, and the key in it."""
        owned = node.variable, self.present(node.owner, names) if node.owner else 0
        if node.key is None:
            return self.table.variables, owned
        key = self.present(node.key, names)
        if node.variable.is_tally:
            return self.table.variables[owned], self.look(key, node.key.type)
        return self.table.variables, (*owned, key)

    def _zone(self, node, names):
        owner = self.present(node.owner, names) if node.owner else 0
        if node.slot and node.zone.suits:
            return node.zone, owner, self.present(node.slot, names) + 1
        slot = self.value(node.slot, names) if node.slot else 1
        if not 1 <= slot <= self.table.slots[node.zone]:
            raise Failure("no-slot", node.slot.span)
        return node.zone, owner, slot

    def slots(self, row):
        zone, owner, _ = row
        return [(zone, owner, slot) for slot in range(1, self.table.slots[zone] + 1)]
