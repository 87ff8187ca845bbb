from typing import TYPE_CHECKING

from django.apps import AppConfig

if TYPE_CHECKING:
    from games.models import Match
    from school.models import User


class TutoringConfig(AppConfig):
    name = "tutoring"

    def ready(self) -> None:
        from analytics.signals import learner_changed
        from games.signals import log_grew, match_created

        learner_changed.connect(_recommend_again)
        log_grew.connect(_count_towards_steps)
        match_created.connect(_leave_the_lobby)


def _recommend_again(student: "User", is_notable: bool, **kwargs: object) -> None:
    from games.selectors import seat_in_play
    from tutoring.recommendations import recommendation_for

    # Advice for after a match need not follow each answer in it.
    if is_notable or not seat_in_play(student):
        recommendation_for(student)


def _count_towards_steps(match: "Match", ended: bool, **kwargs: object) -> None:
    from tutoring.sequences.progress import settle_match

    if ended:
        settle_match(match=match)


def _leave_the_lobby(people: "list[User]", **kwargs: object) -> None:
    from tutoring.lobby.services import stand_up

    stand_up(people=people)
