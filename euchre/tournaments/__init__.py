"""Play across many tables: charts, brackets, leagues, the daily deal, and who is winning."""
