"""Through the site's own WSGI application, which Django's test client goes round."""

import io
import json
import zlib

import pytest
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.test import RequestFactory
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from flipsum.wsgi import application
from games.models import Match
from school.models import RosterImport
from school.tokens import issue_token

MOST = 256 * 1024
FORM = "application/x-www-form-urlencoded"
CSRF = "a" * 32


@pytest.fixture(autouse=True)
def _one_connection(db):
    signals = request_started, request_finished
    for signal in signals:
        signal.disconnect(close_old_connections)
    yield
    for signal in signals:
        signal.connect(close_old_connections)


@pytest.fixture
def post(client, teacher):
    client.force_login(teacher)
    headers = {
        "Authorization": f"Token {issue_token(user=teacher)}",
        "Cookie": f"csrftoken={CSRF}; sessionid={client.session.session_key}",
        "X-CSRFToken": CSRF,
    }

    def send(path, body, kind="application/json", *, chunked=False):
        environ = RequestFactory().post(path, headers=headers).environ
        environ |= {
            "wsgi.input": io.BytesIO(body),
            "CONTENT_TYPE": kind,
            "HTTP_ACCEPT": f"*/*,{kind}",
        }
        del environ["CONTENT_LENGTH"]
        how = (
            {"HTTP_TRANSFER_ENCODING": "chunked"} if chunked else {"CONTENT_LENGTH": f"{len(body)}"}
        )
        reply = application(environ | how, lambda status, headers: None)
        return reply.status_code, reply.content.decode()

    return send


def start(size):
    return b'{"game": "matching"}'.rjust(size)


def attached(name, size):
    file = io.BytesIO(b"Name,Age\nAna Lee,6\n".ljust(size, b"\n"))
    file.name = "oak.csv"
    return encode_multipart(BOUNDARY, {name: file})


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_at_the_limit_is_read_whole(post, chunked):
    status, text = post("/api/v1/matches/", start(MOST), chunked=chunked)

    assert (status, json.loads(text)["game"]) == (201, "matching")


@pytest.mark.parametrize("chunked", [False, True])
def test_one_byte_more_is_refused(post, chunked):
    status, text = post("/api/v1/matches/", start(MOST + 1), chunked=chunked)

    assert (status, json.loads(text)) == (400, {"detail": "The request is larger than 256 KB."})
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("body", "kind", "cause"),
    [
        (b"username=" + b"a" * MOST, FORM, "larger than 256 KB"),
        (attached("file", MOST), MULTIPART_CONTENT, "larger than 256 KB"),
        (b"a=1&" * 1001, FORM, "more than 1000 fields"),
        (b"--", "multipart/form-data", "malformed"),
    ],
)
def test_a_page_names_the_cause(post, body, kind, cause):
    status, text = post("/sign-in/", body, kind)

    assert status == 400
    assert cause in text


def test_a_roster_may_be_larger_but_is_never_read_in_part(post):
    body = attached("upload", 2 * MOST)

    assert post("/import/", body, MULTIPART_CONTENT, chunked=True)[0] == 400
    assert not RosterImport.objects.exists()
    assert post("/import/", body, MULTIPART_CONTENT)[0] == 302
    assert RosterImport.objects.exists()


@pytest.mark.parametrize(
    "codec", ["charset=zlib", "Charset = idna", "charset=utf-7", "a*=no'en'%41"]
)
def test_a_named_codec_changes_nothing(post, codec):
    kind = f"application/json; {codec}"

    assert post("/api/v1/matches/?a=%2B2AA-", start(0), kind)[0] == 201
    assert post("/api/v1/matches/", zlib.compress(start(0)), kind)[0] == 400
