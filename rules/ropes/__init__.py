"""Rappels and fixed lines, on a route of any ruleset [R]."""
