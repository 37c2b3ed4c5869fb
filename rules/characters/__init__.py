"""Characters: their sheets, and joining, changing hands and leaving."""
