"""Expert's search, compiled by numba. Import it only when expert is wanted: numba is heavy.

The compiled modules are `rules`, `features`, `policy`, `worlds` and `playouts`, each built on the
one before. `encoding` and `position` translate between them and the engine, and `search`
weighs what they find.
"""
