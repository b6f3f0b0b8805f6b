class Refusal(Exception):
    """A request that changes nothing. Its message is shown, privately, to whoever asked."""
