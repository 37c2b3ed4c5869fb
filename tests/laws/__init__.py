"""The eight laws of the world, written from their words and not from the rules."""
