"""Who someone is, and erasing them."""
