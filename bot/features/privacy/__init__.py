"""What is stored about a person: seeing it, and deleting it."""
