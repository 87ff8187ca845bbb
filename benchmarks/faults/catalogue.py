"""Every fault, by the name that the command line takes."""

from benchmarks.faults import jobs, killing, storage
from benchmarks.faults.children import NO_ANSWER
from benchmarks.faults.trial import Fault

FAULTS = {
    "web-worker-killed": Fault(killing.web_worker, (NO_ANSWER,), kills=True),
    "web-master-killed": Fault(killing.web_master, (NO_ANSWER,), kills=True),
    "workers-killed": Fault(killing.workers, kills=True),
    "serve-killed": Fault(killing.supervisor, (NO_ANSWER,), kills=True),
    "broker-away": Fault(jobs.broker_down),
    "broker-frozen": Fault(jobs.broker_frozen, set_ups=("postgresql",)),
    "queue-lost": Fault(jobs.queue_lost),
    "tasks-twice": Fault(jobs.tasks_twice),
    "tasks-reversed": Fault(jobs.tasks_reversed),
    "analysis-raises": Fault(jobs.analysis_raises),
    "database-restart": Fault(storage.database_restart, ("503",), ("postgresql",)),
    "everything-killed": Fault(storage.everything_killed, (NO_ANSWER,), ("sqlite",), kills=True),
    "disk-full": Fault(storage.disk_full, ("503",), kills=True),
    "backup": Fault(storage.backup),
}
