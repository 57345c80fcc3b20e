"""Where sketches are read: a child process, whose time they share fairly. `remote.py` is the way in."""
