from commands.service.service import Service


class Oversight(Service):
    require = Service.require_gm

    @classmethod
    def of(cls, service: Service) -> "Oversight":
        return cls(service.ledger, service.actor)
