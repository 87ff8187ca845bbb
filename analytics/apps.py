from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.tasks import nudge
        from games.signals import log_grew

        log_grew.connect(nudge)
