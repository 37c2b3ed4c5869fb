"""What the climbing rulesets share: an attempt at a pitch, its fate, its odds, and routes."""
