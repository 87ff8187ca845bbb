"""Every fault, by the name that the command line takes."""

from benchmarks.faults import jobs, killing, storage
from benchmarks.faults.children import NO_ANSWER
from benchmarks.faults.trial import Fault

FAULTS = {
    "web-worker-killed": Fault(killing.web_worker, (NO_ANSWER,)),
    "web-master-killed": Fault(killing.web_master, (NO_ANSWER,)),
    "workers-killed": Fault(killing.workers),
    "serve-killed": Fault(killing.supervisor, (NO_ANSWER,)),
    "broker-away": Fault(jobs.broker_away),
    "queue-lost": Fault(jobs.queue_lost),
    "tasks-twice": Fault(jobs.tasks_twice),
    "tasks-reversed": Fault(jobs.tasks_reversed),
    "analysis-raises": Fault(jobs.analysis_raises),
    "database-restart": Fault(storage.database_restart, ("503", NO_ANSWER)),
    "disk-full": Fault(storage.disk_full, ("503",)),
    "backup": Fault(storage.backup),
}
