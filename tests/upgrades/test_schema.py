from tests.upgrades.interface import SCHEMA


def test_the_committed_schema_is_the_one_that_the_site_serves(client, db):
    served = client.get("/api/v1/schema/").content.decode()

    assert served == SCHEMA.read_text("utf-8"), (
        "If the change only adds to the API, run scripts/schema. See docs/releasing.md."
    )
