from django.dispatch import Signal

# Sent with `student` once a change to their model is committed, and with `findings_changed`,
# which says whether it opened, closed or reordered a finding.
# A receiver that raises is logged and holds nothing up.
learner_changed = Signal()
