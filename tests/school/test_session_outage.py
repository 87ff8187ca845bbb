import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import OperationalError

from school.sign_in.sessions import SessionStore


@pytest.fixture
def session(db):
    session = SessionStore()
    session.create()
    return session


def test_a_full_disk_is_not_taken_for_a_sign_out(session, monkeypatch):
    def full(*args, **kwargs):
        raise OperationalError("disk is full")

    monkeypatch.setattr(Session, "save", full)

    with pytest.raises(OperationalError):
        session.save()


def test_a_session_that_has_ended_is_not_saved_again(session):
    Session.objects.all().delete()

    with pytest.raises(UpdateError):
        session.save()
