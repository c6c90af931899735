"""Result in, picture out. Nothing here fits a model."""
