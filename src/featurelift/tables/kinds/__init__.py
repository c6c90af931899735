"""Decide what a column holds. Each module gives its values and the Column that reads them again."""
