"""Run the lessons' code, and reuse what it gave while nothing that it read has changed."""
