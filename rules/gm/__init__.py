"""Setting a campaign up, and adjusting it by hand."""
