"""Second stages, for ink that a model is unsure of."""
