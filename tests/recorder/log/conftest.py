import pytest


@pytest.fixture(params=["sqlite", "postgres"])
def back_end(request):
    return request.param
