import pytest

from tests.support.seats import Seats


@pytest.fixture
def seated(site, write_acta):
    """Makes a match for two seats, from a position if one is given."""
    return lambda *lines, **more: Seats(site, write_acta, *lines, **more)
