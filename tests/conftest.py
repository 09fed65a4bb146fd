import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the games or the logins of whoever runs it."""
    monkeypatch.setenv("RTD_BOT_HOME", str(tmp_path / "home"))
    for secret in ("RTD_BOT_PASSWORD", "RTD_BOT_TOKEN"):
        monkeypatch.delenv(secret, raising=False)
