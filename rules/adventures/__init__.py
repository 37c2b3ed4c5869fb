"""Preparing in secret, revealing, and the adventure file."""
