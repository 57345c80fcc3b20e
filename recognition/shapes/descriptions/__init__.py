"""What a shape description is: components, constraints and their wording."""
