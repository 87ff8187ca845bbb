from celery import shared_task

from games import clocks


@shared_task
def run_clocks() -> None:
    """Every few seconds. It keeps no state, so a run that is missed is made up by the next."""
    clocks.run_clocks()
