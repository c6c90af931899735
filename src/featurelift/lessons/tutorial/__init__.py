"""The tutorial: three puzzles that one feature each solves."""
