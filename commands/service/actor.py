from dataclasses import dataclass, field


@dataclass(frozen=True)
class Actor:
    """Whoever the service works for. The front end vouches for the name."""

    name: str
    gm: bool = True
    # Whether they come by the network, and so may not have the host's files read.
    remote: bool = field(default=False, compare=False)
