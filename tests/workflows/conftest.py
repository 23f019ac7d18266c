import datasets
import pytest
from huggingface_hub import constants

from tests.workflows.server import Hub


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """The stand-in, with both clients pointed at it and logged in as `ada`."""
    server = Hub()
    template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setenv("HF_TOKEN", "ada")
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub-cache"))
    monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "token"))
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", True)
    monkeypatch.setattr(datasets.config, "HF_ENDPOINT", server.url)
    monkeypatch.setattr(datasets.config, "USE_PARQUET_EXPORT", False)
    yield server
    server.shutdown()
    server.server_close()
