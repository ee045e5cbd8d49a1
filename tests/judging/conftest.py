import pytest

LINES = [
    "Asalto 1: empieza A",
    'A baja "Monje" en agresor',  # 2
    "A termina",
    'B baja "Lobo" en agresor',  # 4
    'B agrede con "Lobo" a "Monje"',
    "B termina",  # 6
    'A baja "Escriba" en defensor',
]


@pytest.fixture
def match(paper):
    return paper("Torneo: Copa", "Mesa: 1", "Mazo A: norte.txt", "Mazo B: sur.txt", *LINES)


@pytest.fixture
def table(site, match):
    return site.program(match, "table")


@pytest.fixture
def judge(site, match):
    return site.program(match)


@pytest.fixture
def dispute(judge):
    """Its path in the API. It is about the agresión."""
    return f"disputes/{judge.post('disputes', happened=5, noticed=7).json['id']}"
