"""The generator: steps, their cache, pages, preview and checks."""
