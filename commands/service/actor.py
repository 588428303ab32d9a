from dataclasses import dataclass


@dataclass(frozen=True)
class Actor:
    """Whoever the service works for. The front end vouches for the name."""

    name: str
    gm: bool = True
    # As a member of a server. At the command line, a name is only what someone has typed.
    signed_in: bool = False
