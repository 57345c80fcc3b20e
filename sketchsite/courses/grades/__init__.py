"""The gradebook, and the work behind each grade."""
