"""Keeping who may sign in, and who has been erased, as they were just before a restore."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction

from mathpro.core import sql
from mathpro.schools.models import (
    ApiKey,
    AuditEntry,
    Classroom,
    Player,
    Role,
    School,
    SignIn,
    Staff,
    Token,
)
from mathpro.schools.services import command_line, leavers, sign_ins, tokens
from mathpro.schools.services.erasure import erase_player

_ACCOUNT_FIELDS = ("password", "role", "is_active", "is_superuser")
_CHANGES = AuditEntry.objects.filter(
    action__in=(
        *("card.reissue", "player.leave", "player.return"),
        *("staff.create", "staff.update", "staff.password"),
    )
).order_by("at")


@dataclass
class AccountsKept:
    cards: int = 0
    staff: int = 0
    left: int = 0
    erased: int = 0
    unchecked: int = 0
    """People of whom the replaced database knew nothing, or less than the backup does."""


class Accounts:
    """Made on the database that is being replaced. `carry_over` then runs on the backup's."""

    def __init__(self) -> None:
        cards = Player.objects.only(
            "card_nonce", "code_digest", "last_sign_in", "left_at", "erased_at"
        )
        self.players = cards.in_bulk()
        self.staff = Staff.objects.prefetch_related("classrooms").in_bulk()
        self.classrooms = set(Classroom.objects.values_list("id", flat=True))
        self.tokens = list(Token.objects.all())
        self.sign_ins = list(SignIn.objects.order_by("number"))
        self.api_keys = list(ApiKey.objects.all())
        self.sessions = list(Session.objects.values_list("session_key", flat=True))
        self.changes = list(_CHANGES.all())

    @transaction.atomic
    def carry_over(self) -> AccountsKept:
        later_in_backup = self._changed_later_in_backup()
        players = list(Player.objects.filter(erased_at=None))
        staff = list(Staff.objects.all())
        people = {each.id for each in players if not each.bot} | {each.id for each in staff}
        known = (people & {*self.players, *self.staff}) - later_in_backup
        kept = AccountsKept(unchecked=len(people - known))

        kept.cards = sum(self._keep_card(each) for each in players if each.id in known)
        kept.staff = self._keep_staff([each for each in staff if each.id in known])
        added = self._add_missing_organisers()
        kept.staff += len(added)
        kept.left = self._keep_leavers([each for each in players if each.id in known])
        self._keep_sign_ins(known | added)
        self._keep_log(known | added)
        for player in players:
            if player.id in self.players and self.players[player.id].erased_at:
                erase_player(command_line.caller_for(player.school_id), player.id)
                kept.erased += not player.bot
        return kept

    def _changed_later_in_backup(self) -> set[UUID | None]:
        """The replaced database may be the older of the two, as on a spare laptop."""
        seen = {entry.id for entry in self.changes}
        last_at = {entry.target: entry.at for entry in self.changes}
        return {
            entry.target
            for entry in _CHANGES.all()
            if entry.id not in seen and entry.at >= last_at.get(entry.target, entry.at)
        }

    def _keep_card(self, player: Player) -> bool:
        latest = self.players[player.id]
        if latest.erased_at or latest.card_nonce == player.card_nonce:
            return False
        player.card_nonce, player.code_digest = latest.card_nonce, latest.code_digest
        player.save(update_fields=["card_nonce", "code_digest"])
        return True

    def _keep_leavers(self, players: list[Player]) -> int:
        """Whoever has left stays out. Whoever came back is safe from the retention rule again."""
        by_school = defaultdict(list)
        for player in players:
            if not self.players[player.id].erased_at:
                by_school[player.school_id].append(player)
        count = 0
        for school_id, pupils in by_school.items():
            caller = command_line.caller_for(school_id)
            left = [each for each in pupils if self.players[each.id].left_at and not each.left_at]
            leavers.mark_left(caller, left)
            leavers.bring_back(caller, [e for e in pupils if not self.players[e.id].left_at])
            count += len(left)
        return count

    def _keep_staff(self, members: list[Staff]) -> int:
        renamed = [each for each in members if each.username != self.staff[each.id].username]
        # Two may have swapped names, so every old name is freed before a new one is taken.
        for member in renamed:
            Staff.objects.filter(id=member.id).update(username=member.id.hex)
        for member in renamed:
            _rename(member.id, self.staff[member.id].username, member.username)
        return sum(self._keep_account(member) or member in renamed for member in members)

    def _keep_account(self, member: Staff) -> bool:
        latest = self.staff[member.id]
        values = {name: getattr(latest, name) for name in _ACCOUNT_FIELDS}
        Staff.objects.filter(id=member.id).update(**values)
        had = set(member.classrooms.values_list("id", flat=True))
        # A classroom that was removed since comes back, and so do its teachers.
        wanted = {each.id for each in latest.classrooms.all()} | (had - self.classrooms)
        has = Classroom.objects.in_bulk(wanted)
        member.classrooms.set(has.values())
        return set(has) != had or any(getattr(member, name) != values[name] for name in values)

    def _add_missing_organisers(self) -> set[UUID]:
        """A school whose organisers have all left since keeps those who took over from them."""
        organisers = Staff.objects.filter(role=Role.ORGANISER, is_active=True)
        run = organisers.filter(school__isnull=False).values("school")
        without = set(School.objects.exclude(id__in=run).values_list("id", flat=True))
        present = set(Staff.objects.values_list("id", flat=True))
        added = set()
        for id, latest in self.staff.items():
            is_organiser = latest.role == Role.ORGANISER and latest.is_active
            if is_organiser and latest.school_id in without and id not in present:
                values = {name: getattr(latest, name) for name in _ACCOUNT_FIELDS}
                Staff.objects.create(id=id, school_id=latest.school_id, username=id.hex, **values)
                _rename(id, latest.username)
                added.add(id)
        return added

    def _keep_sign_ins(self, people: set[UUID]) -> None:
        """Whoever was signed in stays so, and whoever had been signed out stays out."""
        tokens.end_tokens(Token.objects.filter(player__in=sql.ids(people)))
        tokens.end_tokens(Token.objects.filter(staff__in=sql.ids(people)))
        sign_ins.carry_over(
            [each for each in self.sign_ins if each.player_id in people],
            [player for id, player in self.players.items() if id in people],
        )
        theirs = [token for token in self.tokens if (token.player_id or token.staff_id) in people]
        Token.objects.bulk_create(theirs, batch_size=1000)
        ApiKey.objects.filter(owner__in=sql.ids(people)).delete()
        ApiKey.objects.bulk_create(key for key in self.api_keys if key.owner_id in people)
        Session.objects.exclude(session_key__in=sql.texts(self.sessions)).delete()

    def _keep_log(self, people: set[UUID]) -> None:
        """These entries explain what was kept, and tell the next restore which side is later."""
        staff = set(Staff.objects.values_list("id", flat=True))
        entries = [entry for entry in self.changes if entry.target in people]
        for entry in entries:
            if entry.staff_id not in staff:
                entry.staff_id = None
        AuditEntry.objects.bulk_create(entries, batch_size=1000, ignore_conflicts=True)


def _rename(staff_id: UUID, *usernames: str) -> None:
    """Give the first of these names that is free."""
    for username in usernames:
        with suppress(IntegrityError), transaction.atomic():
            Staff.objects.filter(id=staff_id).update(username=username)
            return
