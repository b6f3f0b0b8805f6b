"""Speed, memory and endurance. `scripts/bench` lists them."""
