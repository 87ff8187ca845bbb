"""The card table: what a seat's view of a match looks and sounds like.

A `Layout` for each mechanism says what lies on the felt and what is asked. `scene_builder` makes
scenes of that: timed slides that tell what has just happened, then the table as it stands. The
server draws every scene, and static/js/table.js plays them in order.
"""
