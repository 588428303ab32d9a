from commands.service.service import Service as Browsing  # noqa: F401
