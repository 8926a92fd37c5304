"""Starting a draft, at the press of a button or at its set time."""

from collections.abc import Callable
from functools import partial

from django.db.models import Q

from mathpro.core import timekeeper
from mathpro.core.errors import Conflict, Refusal
from tournaments.models import OUT, Round, Tournament, TournamentStatus, in_draw
from tournaments.services import seeds
from tournaments.services.intake import Intake
from tournaments.services.locks import clear_break, save_change
from tournaments.services.qualifiers import is_being_decided
from tournaments.services.sizes import check_rounds, fit_field


def start_now(draft: Tournament) -> None:
    """Hold its lock, and save it afterwards."""
    if (draft.is_final or draft.takes_division) and (intake := Intake(draft)).has_changes:
        intake.save(draft)
    _start(draft, seeds.by_lot(draft))


def prepare_start(draft: Tournament) -> Callable[[Tournament], None] | None:
    """Work out, without the lock, the next step of starting at `starts_at`. None is to wait."""
    if draft.is_final and is_being_decided(draft):
        return None
    if draft.is_final or draft.takes_division:
        intake = Intake(draft, in_batches=True)
        if intake.has_changes:
            return partial(_take_in, intake=intake)
    return partial(_start_unattended, lots=seeds.by_lot(draft))


def _take_in(draft: Tournament, *, intake: Intake) -> None:
    intake.save(draft)
    save_change(draft)


def _start_unattended(draft: Tournament, *, lots: seeds.Seeds | None) -> None:
    try:
        _start(draft, lots)
    except Refusal as refusal:
        clear_break(draft)
        draft.held_because = f"It could not start at its set time. {refusal.detail}"
        draft.held_params = {"cause": refusal.code, **refusal.params}
    save_change(draft)


def _start(draft: Tournament, lots: seeds.Seeds | None) -> None:
    """It refuses before it changes anything."""
    now = timekeeper.now()
    if draft.awaits_qualifiers:
        raise Conflict(
            "The games that decide who qualifies have not finished.", code="source_not_finished"
        )
    if draft.has_run_out(now):
        raise Conflict(
            "Its end has passed. Give it a later one, or delete it.", code="end_has_passed"
        )
    count, fewest = in_draw(draft).count(), min(2, draft.table_size)
    if count < fewest:
        raise Conflict(
            f"Enter at least {fewest} first.", code="too_few_entrants", params={"least": fewest}
        )
    check_rounds(draft, count)
    fit_field(draft)
    draft.entrants.filter(Q(status__in=OUT) | Q(player__left_at__isnull=False)).update(
        scratched=True
    )
    if lots:
        lots.save()
    clear_break(draft)
    draft.status, draft.needs_recount = TournamentStatus.RUNNING, True
    if draft.get_format().is_self_paced:
        draft.current_round = Round.objects.create(tournament=draft, number=1).number
    else:
        draft.next_round_at = now
