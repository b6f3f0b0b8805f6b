"""Study in Discord. What it says comes from `views`."""
