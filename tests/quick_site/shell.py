"""`django shell -c CODE`, without the second that it takes to start Django each time."""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import threading
from importlib import import_module

import django
from django.core.management import call_command


class WarmShell:
    """A process that sets Django up once. It forks for each call, so none affects the next."""

    def __init__(self, env):
        self._env = env
        self._process = None
        self._lock = threading.Lock()

    def run(self, code):
        with self._lock:
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                env=self._env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            try:
                print(json.dumps(code), file=self._process.stdin, flush=True)
                status, printed, errors = json.loads(self._process.stdout.readline())
            except BaseException:
                # Or the next call would be given this one's reply.
                self.close()
                raise
        if status:
            raise RuntimeError(errors)
        return printed.strip()

    def close(self):
        if self._process:
            with self._process:
                self._process.kill()
        self._process = None


def _execute(code, printed, errors):
    os.dup2(printed.fileno(), 1)
    os.dup2(errors.fileno(), 2)
    call_command("shell", command=code, verbosity=0)


def _serve():
    django.setup()
    # With the URLs comes nearly every module that a call could want.
    import_module("flipsum.urls")
    for line in sys.stdin:
        with tempfile.TemporaryFile("w+") as printed, tempfile.TemporaryFile("w+") as errors:
            child = multiprocessing.get_context("fork").Process(
                target=_execute, args=(json.loads(line), printed, errors)
            )
            child.start()
            child.join()
            printed.seek(0)
            errors.seek(0)
            print(json.dumps([child.exitcode, printed.read(), errors.read()]), flush=True)


if __name__ == "__main__":
    _serve()
