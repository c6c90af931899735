"""One module for each kind of step. Its `carry_out` gives the entry that the cache keeps."""
