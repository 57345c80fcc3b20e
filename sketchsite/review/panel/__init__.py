"""The admin panel as a whole: its first page, and what administrators learn from the boards."""
