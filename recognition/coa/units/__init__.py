"""Units: a frame, the icon in it and the marks around it."""
