"""What a viewer of a table is told, as data with no markup. `screens` and `pages` lay it out."""
