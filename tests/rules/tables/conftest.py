import pytest

from hashlife.rules.tables import finding


@pytest.fixture(autouse=True)
def _only_the_tables_of_this_test(monkeypatch):
    monkeypatch.delenv(finding.FOLDERS_VARIABLE, raising=False)
    monkeypatch.setattr(finding, "GOLLY_USERS_FOLDERS", ())
    monkeypatch.setattr(finding, "GOLLY_FOLDERS", ())
