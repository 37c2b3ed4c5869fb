"""The GM's last word: setting a campaign up, and adjusting it by hand."""
