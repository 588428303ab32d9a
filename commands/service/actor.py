from ledger.plain import frozen


@frozen
class Actor:
    """Whoever the service works for. The front end vouches for the name."""

    name: str
    gm: bool = True
