"""State drawn as messages. Nothing here calls Discord: each function returns a `Screen`."""
