import pytest

from tests.play.trio import Trio


@pytest.fixture
async def trio(server):
    return await Trio(server).start()
