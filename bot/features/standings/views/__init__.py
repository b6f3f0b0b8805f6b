"""What a reader of the standings is told, with no markup. Names are as they were typed."""
