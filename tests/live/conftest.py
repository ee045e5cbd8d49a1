import pytest

from tests.support.seats import Seats


@pytest.fixture
def match(paper):
    return paper("Mazo A: norte.txt", "Mazo B: sur.txt")


@pytest.fixture
def table(site, match):
    return site.program(match, "table")


@pytest.fixture
def judge(site, match):
    return site.program(match)


@pytest.fixture
def seated(site, write_acta):
    """Makes a match for two seats, from a position if one is given."""
    return lambda *lines: Seats(site, write_acta, *lines)
