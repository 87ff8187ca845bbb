from tests.site import eventually


def wait_until(page, check):
    """`eventually`, for what Playwright's handlers record: they run only during a call to it."""
    return eventually(lambda: page.context.cookies() is not None and check())
