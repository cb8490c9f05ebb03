"""Search on a grid of tiles."""
