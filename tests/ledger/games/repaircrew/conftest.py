import pytest

SHEETS = """
    init Crew --game repaircrew
    character add Kessa tec=4D kno=3D droids=2 stamina=2 willpower=1 credits=5000
    character add Brann str=3D
    set Kessa resolve=1 max-resolve=12 max-force-points=2
"""


@pytest.fixture
def afloat(gm):
    """No period is open."""
    gm.play(SHEETS)
    return gm


@pytest.fixture
def crew(gm):
    """The next entry is 8."""
    gm.play(f"""{SHEETS}
        open --tier extended
        project add Drone --target 2
        project add Base --target 16
    """)
    return gm
