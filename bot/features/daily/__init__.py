"""The daily deal: the same four hands for everyone in a server, played alone at any hour."""
