"""The search for formulas, and the penalised regression that it fits them in."""
