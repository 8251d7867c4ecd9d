import pytest

from tests.report.conftest import browser  # noqa: F401
from tests.serve.running import DESKTOP, PHONE, Server


@pytest.fixture(scope="session")
def server(sample_folder, tmp_path_factory):
    with Server(sample_folder, tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def publish(server):
    """Puts another build under the server, for one test."""
    yield server.publish
    server.publish()


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def device(request):
    return request.param
