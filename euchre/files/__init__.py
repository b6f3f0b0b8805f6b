"""Games as files: reading what people save, and Euchre Game Notation."""
