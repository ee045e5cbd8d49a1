import pytest

from tests.support.organiser import Organiser


@pytest.fixture
def copa(site):
    organiser = Organiser(site)
    organiser.cards()
    return organiser
