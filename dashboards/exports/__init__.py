"""A class's or a school's records as files, written as they are sent."""
