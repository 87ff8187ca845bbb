from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class SchoolConfig(AppConfig):
    name = "school"

    def ready(self) -> None:
        from school.sign_in.sessions import note_role

        user_logged_in.connect(note_role)
