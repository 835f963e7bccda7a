import pytest

import rogueboard as rb
from tests.campaign.helpers import write


@pytest.fixture
def tiny(tmp_path):
    return rb.load(write(tmp_path), seed=1)
