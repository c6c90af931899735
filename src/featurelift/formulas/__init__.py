"""The formula language: the tree, its operators, the parser and the way to Python."""
