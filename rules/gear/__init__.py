"""Gear as people type it, and adding, dropping, giving and taking it."""
