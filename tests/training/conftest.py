import pytest

from tests.school import School


@pytest.fixture
def school(cast):
    return School(cast)
