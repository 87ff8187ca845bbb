import gc


def tune_collector() -> None:
    """Call this once a long-lived process has loaded its code.

    Every request leaves a few hundred objects in cycles. Collected often, they take a millisecond
    or two; left to pile up, they stop everything for a tenth of a second.
    """
    gc.freeze()
    gc.set_threshold(2000, 5, 100)
