"""What all of the REST API shares: formats, limits and the schema."""
