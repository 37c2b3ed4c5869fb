"""What whoever hosts the bot tells its users, as Discord's developer terms ask."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class HostDetails:
    privacy_url: str = ""
    """Has no spaces or angle brackets, so it can go between a pair of them as a link."""
    contact: str = ""
