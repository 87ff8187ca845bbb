from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.tasks import queue_analysis
        from games.signals import log_grew

        log_grew.connect(queue_analysis)
