"""The daily deal: results, comparisons, standings and what is posted."""
