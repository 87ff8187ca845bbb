"""The administrator's overview of use and growth, class by class."""
