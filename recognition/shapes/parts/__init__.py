"""The parts of a sketch that may play a description's components."""
