from mathpro.core.jobs import job
from mathpro.schools.services import limits, tokens


@job(queue="tournaments", every=3600)
def tidy() -> None:
    tokens.forget_expired_tokens()
    limits.forget_old_failures()
