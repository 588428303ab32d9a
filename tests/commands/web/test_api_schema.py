"""Requests made up from /api/openapi.json: each gets an answer that the schema describes."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

schemathesis = pytest.importorskip("schemathesis")

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]
COMMANDS = ["do heal", "adjust", "give", "trade", "buy", "choose", "project tick", "reveal", "open"]


def test_every_route_states_its_security_and_errors(site):
    paths = site.stranger().get("/api/openapi.json").json()["paths"]
    assert "/api/entries" in paths
    for operation in (it for path in paths.values() for it in path.values()):
        assert operation["security"] == [{"token": []}]
        assert operation["description"]
        for status in ("401", "403", "404", "409", "413", "422", "429", "503"):
            schema = operation["responses"][status]["content"]["application/json"]["schema"]
            assert schema == {"$ref": "#/components/schemas/Failure"}


def test_made_up_requests_as_a_gm_and_as_a_player(site):
    bots = [site.bot("Sam"), site.bot("GM", gm=True)]
    for facility in (1, 2):
        heal = {"command": "do heal", "fields": {"who": "Mara", "facility": facility}}
        assert bots[0].post("/api/entries", json=heal).status_code == 202
    schema = schemathesis.openapi.from_dict(bots[0].get("/api/openapi.json").json())
    schema.config.generation.update(with_security_parameters=False)
    checks = [getattr(schemathesis.checks, it) for it in CHECKS]
    for found in schema.get_all_operations():

        @settings(max_examples=4, phases=[Phase.generate])
        @given(found.ok().as_strategy(), st.sampled_from([None, *COMMANDS]))
        def answered(case, command):
            # A made-up command is refused before its fields are read.
            if command and isinstance(case.body, dict) and "command" in case.body:
                case.body["command"] = command
            made = case.as_transport_kwargs(base_url=str(site.client.base_url))
            sent = {it: made[it] for it in ("params", "json", "headers") if it in made}
            for bot in bots:
                case.validate_response(bot.send(case.method, made["url"], **sent), checks=checks)

        answered()
