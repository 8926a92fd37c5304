from games.services import compaction, erasure
from mathpro.core.jobs import job


@job(queue="tournaments", every=3)
def sweep_erased() -> None:
    erasure.sweep_erased()


@job(queue="tournaments", every=60)
def compact_database() -> None:
    compaction.compact_if_due()
