"""A campaign as a file, and back: for another server or host, or to keep."""
