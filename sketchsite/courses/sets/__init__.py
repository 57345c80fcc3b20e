"""The teacher's side of a set: putting it together, copying it, and its file."""
