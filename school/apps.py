from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class SchoolConfig(AppConfig):
    name = "school"

    def ready(self) -> None:
        from school import receivers  # noqa: F401
        from school.sign_in.sessions import note_role

        user_logged_in.connect(note_role)
