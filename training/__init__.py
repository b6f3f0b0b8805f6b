"""Training expert's networks. Run it with `scripts/train`."""
