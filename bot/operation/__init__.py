"""Running unattended: starting, stopping, syncing commands, backups and health."""
