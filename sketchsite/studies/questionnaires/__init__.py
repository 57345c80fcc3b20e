"""Questionnaires: their items, the answers that each takes, and the standard scales."""
