"""The chapters of the manual that belong to no one ruleset."""
