"""The tables in which an algorithm is carried out by hand, and how they are checked."""
