import pytest

from tests.support.eventful import LINES


@pytest.fixture
def match(paper):
    return paper("Torneo: Copa", "Mesa: 1", "Mazo A: norte.txt", "Mazo B: sur.txt", *LINES)


@pytest.fixture
def dispute(judge):
    """Its path in the API. It is about the agresión."""
    return f"disputes/{judge.post('disputes', happened=5, noticed=7).json['id']}"
