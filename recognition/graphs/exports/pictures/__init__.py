"""A page or a run as a picture: one layout, and a file for each format that draws it."""
