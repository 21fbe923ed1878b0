from importlib.util import find_spec

import pytest

from tests.gui.serving import CHROMIUM, chromium, served


@pytest.fixture(scope="module")
def browser():
    if not (CHROMIUM and find_spec("playwright")):
        pytest.skip("Chromium or Playwright is not installed")
    with chromium() as launched:
        yield launched


@pytest.fixture
def serve():
    pytest.importorskip("starlette")
    pytest.importorskip("uvicorn")
    return served
