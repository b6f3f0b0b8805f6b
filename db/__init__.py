"""All SQL: the connection, migrations, games, standings and settings."""
