"""Commands and clicks. Each becomes one call and a reply; every module here is loaded."""
