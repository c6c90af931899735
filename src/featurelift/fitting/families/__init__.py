"""Propose formulas that the current model is missing."""
