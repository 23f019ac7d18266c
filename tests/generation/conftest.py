import pytest

from tests.generation.scripted import Scripted


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with Scripted() as scripted:
        yield scripted
        scripted.shutdown()
