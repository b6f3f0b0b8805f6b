"""What the manual says, in Markdown that Discord and the page both show."""
