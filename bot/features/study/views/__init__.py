"""What someone who studies is told, as plain data with no markup."""
