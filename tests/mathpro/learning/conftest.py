import pytest

from games.reviews.services import reviews


@pytest.fixture
def patient_reviews(monkeypatch):
    monkeypatch.setattr(reviews, "CATCH_UP_SECONDS", 3600)
