from playwright.sync_api import expect


def choose(page, label, option):
    """Choose in the game form, and wait until htmx has redrawn the fields that follow."""
    with page.expect_response(lambda reply: "fields/" in reply.url):
        page.get_by_label(label, exact=True).select_option(label=option)
    expect(page.locator(".htmx-request, .htmx-swapping, .htmx-settling")).to_have_count(0)
