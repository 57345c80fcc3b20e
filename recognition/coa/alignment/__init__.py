"""The drawings of the descriptions, and how they are laid over ink."""
