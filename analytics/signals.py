from django.dispatch import Signal

# Sent with a child's `insight` once a change to it is committed, and with `is_notable`, which
# is true if it opened, closed or reordered a finding, and otherwise at every tenth answer.
# A receiver that raises is logged and holds nothing up.
learner_changed = Signal()
