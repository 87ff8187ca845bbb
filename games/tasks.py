from celery import shared_task

from games import clocks
from games.other_rules import end_matches_of_other_rules


@shared_task
def run_clocks() -> None:
    """Every few seconds. It keeps no state, so a run that is missed is made up by the next."""
    end_matches_of_other_rules()
    clocks.run_clocks()
