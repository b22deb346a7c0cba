"""A game at a table: seats, pauses, hints, undo and saving. Front ends only draw it."""
