"""Which version of the tables a database has."""

from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import StateApps

Migration = tuple[str, str]


class NewerDataError(Exception):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} was made by a newer version of Flipsum. Upgrade Flipsum; nothing was changed."
        )


class Schema:
    def __init__(self, alias: str = "default") -> None:
        self._executor = MigrationExecutor(connections[alias])
        self._loader = loader = self._executor.loader
        # The apps of an extra that is not installed here are left as they are.
        self.applied = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}

    @property
    def is_newer(self) -> bool:
        return not self.applied <= set(self._loader.disk_migrations)

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._loader.graph.leaf_nodes()))

    def models(self) -> StateApps:
        """The models as this database has them, which may not be as the code has them."""
        return self._loader.project_state(sorted(self.applied)).apps

    def build_like(self, other: "Schema") -> None:
        """Give an empty database the same tables as another."""
        graph = self._loader.graph
        latest = [
            key
            for key in sorted(other.applied)
            if not any(child.key in other.applied for child in graph.node_map[key].children)
        ]
        steps = dict.fromkeys(key for target in latest for key in graph.forwards_plan(target))
        self._executor.migrate(latest, plan=[(graph.nodes[key], False) for key in steps])
