class StorageError(Exception):
    """The database could not be opened, read or written. The message names the cause."""
