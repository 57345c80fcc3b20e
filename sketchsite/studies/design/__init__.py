"""What a researcher sets up: prompts, their pictures and their order."""
