"""The symbols without a frame: points, tasks, lines, areas, patterns and arrows."""
