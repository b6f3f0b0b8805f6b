"""Study in the browser. What it says comes from `views`."""
