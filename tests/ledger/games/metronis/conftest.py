import pytest

TRAITS = "combat=d6 wisdom=d6 intellect=d8 charisma=d6"


@pytest.fixture
def gm(gm):
    """Ansa and Bex have 200,000 credits each. No period is open."""
    gm("init Ring --game metronis")
    gm.play(f"""
        character add Ansa credits=200000 level=3 hp=4 max-hp=15 energy=0 max-energy=9 {TRAITS}
        character add Bex credits=200000 medicine=2 engineering=1 {TRAITS}
        faction add Guild
        faction add Combine
    """)
    gm.paid = lambda who="Ansa": 200_000 - gm.stat(who, "credits")
    gm.days = lambda who="Ansa": gm.sheet(who)["days_left"]
    gm.standing = lambda faction="Guild", who="Ansa": gm.sheet(who)["standings"].get(faction, 0)
    return gm
