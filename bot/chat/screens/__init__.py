"""Messages as plain data, in a folder for each feature."""
