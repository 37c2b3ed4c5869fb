"""A saved file as text."""


def as_text(data: bytes) -> str:
    """Whatever its byte order mark says; without one, UTF-8 or else Windows-1252."""
    from bs4.dammit import UnicodeDammit  # Large, and needed only for an upload.

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
