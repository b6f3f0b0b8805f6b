"""What the messages and forms of nights and leagues share."""
