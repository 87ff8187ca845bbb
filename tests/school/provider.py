"""A small OpenID Connect provider on loopback. Whoever comes to it is `provider.claims`."""

import base64
import hashlib
import json
import secrets
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

CLIENT_ID, CLIENT_SECRET = "flipsum", "a secret that is long enough to sign with"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.claims, self.challenges, self.is_down = {}, {}, False
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, url = urlsplit(self.path), self.server.url
        if self.server.is_down:
            self.answer(503, {})
        elif address.path == "/.well-known/openid-configuration":
            points = {f"{p}_endpoint": f"{url}/{p}" for p in ("authorization", "token", "userinfo")}
            self.answer(200, {"issuer": url, "jwks_uri": f"{url}/keys", **points})
        elif address.path == "/authorization":
            asked, code = dict(parse_qsl(address.query)), secrets.token_hex()
            self.server.challenges[code] = asked["code_challenge"]
            back = urlencode({"code": code, "state": asked["state"]})
            self.answer(302, {}, Location=f"{asked['redirect_uri']}?{back}")
        else:
            self.answer(200, {"sub": "1", **self.server.claims})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        proof = base64.urlsafe_b64encode(digest).rstrip(b"=").decode()
        expected = (CLIENT_SECRET, self.server.challenges.pop(form["code"], None))
        if (form["client_secret"], proof) != expected:
            return self.answer(400, {"error": "invalid_grant"})
        claims = {"iss": self.server.url, "aud": CLIENT_ID, "sub": "1", "exp": time.time() + 60}
        identity = jwt.encode(claims | self.server.claims, CLIENT_SECRET)
        return self.answer(200, {"access_token": "a", "token_type": "Bearer", "id_token": identity})

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *line):
        pass
