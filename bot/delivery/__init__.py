"""Getting screens to Discord: replies, the messages that follow a table, and the emojis."""
