"""The default method: the nearest prototype of a class."""
