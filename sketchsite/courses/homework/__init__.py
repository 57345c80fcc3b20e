"""The student's side of a set: their variant, handing in, and what is released to them."""
