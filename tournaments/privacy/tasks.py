from mathpro.core.jobs import job
from tournaments.privacy import leaving, traces


@job(queue="tournaments", every=3)
def sweep_erased() -> None:
    leaving.sweep_erased()


@job(queue="tournaments", every=60)
def compact_database() -> None:
    traces.compact_if_due()
