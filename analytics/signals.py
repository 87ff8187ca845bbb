from django.dispatch import Signal

# Sent with `student` once a change to their model or findings is committed.
# A receiver that raises is logged and holds nothing up.
learner_changed = Signal()
