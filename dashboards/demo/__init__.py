"""The demo school. Its children are simulated, and it says so on every staff page."""

from dashboards.demo.school import DemoError, ensure_demo_school

__all__ = ["DemoError", "ensure_demo_school"]
