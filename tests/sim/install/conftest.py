import pytest

from drives import shrink_the_release


@pytest.fixture
def small(monkeypatch, tmp_path_factory):
    return shrink_the_release(monkeypatch, tmp_path_factory.mktemp("release"))
