"""The supports that change how a table looks. None of them changes a rule or the log."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import override
from msgspec.structs import replace

from games.table.history import first_flips
from games.table.scene_builder import SceneBuilder
from games.table.scenes import Scene, Spot
from games.table.ten_frames import with_ten_frames


def with_supports(scenes: Iterable[Scene], builder: SceneBuilder) -> list[Scene]:
    """Children who share a tablet see one screen, so they share their supports."""
    seats = [builder.match.seated[seat] for seat in builder.seating.here]
    if any(seat.shows_seen_cards for seat in seats):
        flips = first_flips(builder.match)
        scenes = (_with_seen_cards(scene, builder, flips) for scene in scenes)
    if any(seat.shows_ten_frames for seat in seats):
        scenes = map(with_ten_frames, scenes)
    return list(scenes)


def _with_seen_cards(scene: Scene, builder: SceneBuilder, flips: Mapping[int, int]) -> Scene:
    """A flipped card that is still on the felt was shown to everyone."""
    shown_up_to = scene.version if scene.told is None else scene.told

    def reminded(spot: Spot) -> Spot:
        if spot.face or spot.is_empty or flips.get(spot.place, shown_up_to + 1) > shown_up_to:
            return spot
        face = builder.layout.deck.face(builder.match.layout[spot.place], spot.place)
        label = _("%(card)s, face down: %(face)s") % {"card": spot.label, "face": face.label}
        return replace(spot, seen=face, label=label)

    with override(scene.language):
        return replace(scene, spots=tuple(map(reminded, scene.spots)))
