"""The tutorial's tables: generated, published by its authors, or supplied."""
