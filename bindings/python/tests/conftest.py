import os
from pathlib import Path

import pytest

# The user's own tables and networks must not reach the tests.
os.environ["MYLLY_TABLES"] = os.environ["MYLLY_NETWORKS"] = ""


@pytest.fixture
def fixtures():
    return Path(__file__).parents[3] / "fixtures"


@pytest.fixture
def three_men(fixtures):
    """Tables that hold the whole of "standard Men=3"."""
    return fixtures / "tables" / "v1"
