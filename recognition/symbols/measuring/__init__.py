"""How well a model does, and the study of the features."""
