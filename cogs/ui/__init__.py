"""What every command shares: dispatch, cards, buttons, forms, autocomplete and pictures."""
