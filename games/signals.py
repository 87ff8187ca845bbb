from django.dispatch import Signal

# Sent with `match` once new rows of its log are committed, and `ended` if they finished it.
# A receiver that raises is logged and fails no move.
log_grew = Signal()

# Sent with `match` and the `people` seated, inside the transaction that creates it. A child who was
# seated unasked is not among them.
match_created = Signal()
