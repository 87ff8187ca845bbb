from django.apps import AppConfig


class FlipsumConfig(AppConfig):
    name = "flipsum"

    def ready(self) -> None:
        # Loaded here rather than in __init__.py, so that `flipsum replay` starts without it.
        from flipsum import celery  # noqa: F401
