"""Clubs and their members. Each change is made under the club's row lock."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import slugify
from django.utils.translation import gettext

from accounts.models import Player, named
from accounts.services import lock_player
from games.clubs import signals
from games.clubs.queries import members_of, role_in
from games.clubs.reasons import ClubReason
from games.clubs.services import webhooks
from games.clubs.services.text import clean_description, clean_time_zone
from games.common import wording
from games.common.batches import delete_in_batches
from games.common.errors import ForbiddenError, first_or_404
from games.common.rates import Rate
from games.models import Club, Event, Membership, Notification, Role
from games.models.club import MEMBERS, MOST_CLUBS_A_PLAYER, MOST_MEMBERS, ORGANISERS, new_key
from games.social.services import notifications

new_clubs = Rate("clubs", 60, 3600, ClubReason.MANY_CLUBS)
_DOUBLE_CLICK = timedelta(minutes=1)
# A setting that is not listed here cannot be saved.
_CLEANERS: Mapping[str, Callable[[Any], object]] = {
    "name": wording.one_line,
    "description": clean_description,
    "time_zone": clean_time_zone,
    "needs_approval": bool,
    "webhook": webhooks.clean_address,
}


@transaction.atomic
def create_club(owner: Player, values: Mapping[str, Any], reuse: bool = False) -> Membership:
    """With `reuse`, returns the owner's new club of that name, if any, as after a double click."""
    club = Club(**_cleaned(values))
    lock_player(owner)
    recent = owner.memberships.filter(club__created_at__gt=timezone.now() - _DOUBLE_CLICK)
    if reuse and (existing := recent.filter(role=Role.OWNER, club__name=club.name).first()):
        return existing
    _require_eligible(owner)
    # Always add a random part: adding it only on a clash would reveal that a private club exists.
    club.slug = f"{slugify(club.name)[:30].strip('-_') or 'club'}-{secrets.token_hex(4)}"
    club.save()
    _post_test_message(club)
    return club.memberships.create(player=owner, role=Role.OWNER)


def change_club(actor: Membership, values: Mapping[str, Any]) -> Club:
    with _locked_for(actor) as club:
        changes = {name: value for name, value in values.items() if value != getattr(club, name)}
        vars(club).update(_cleaned(changes))
        if "webhook" in changes:
            club.webhook_error = ""
            club.chat_messages.all().delete()
            _post_test_message(club)
        club.save()
        if "time_zone" in changes:
            signals.time_zone_changed.send(Club, club=club)
    return club


def replace_invite(actor: Membership) -> Club:
    with _locked_for(actor) as club:
        club.invite = new_key()
        club.save(update_fields=["invite"])
        signals.access_changed.send(Club, club=club)
    return club


def disband(actor: Membership) -> None:
    with _locked_for(actor, owner_only=True) as club:
        if club.events.filter(status=Event.Status.RUNNING).exists():
            raise ForbiddenError(ClubReason.CLUB_IS_BUSY)
    delete_club(club)


def delete_club(club: Club) -> None:
    """In many short transactions, so call it outside any."""
    signals.club_deleting.send(Club, club=club)
    delete_in_batches(Notification.objects.filter(club=club), most=1000)
    club.delete()


def join(club: Club, player: Player) -> Membership:
    """Joining again changes nothing. Someone who was removed needs approval, in any club."""
    with _locked(club.pk) as club:
        existing = club.memberships.filter(player=player).first()
        if existing and existing.role != Role.REMOVED:
            return existing
        _require_eligible(player)
        if club.memberships.exclude(role=Role.REMOVED).count() >= MOST_MEMBERS:
            raise ForbiddenError(ClubReason.CLUB_FULL, most=MOST_MEMBERS)
        role = Role.PENDING if existing or club.needs_approval else Role.MEMBER
        if role == Role.PENDING:
            kind, path = Notification.Kind.JOIN_REQUEST, reverse("club_members", args=[club.slug])
            organisers = club.memberships.filter(role__in=ORGANISERS).values("player")
            told = notifications.open_to(player, kind, path).filter(pk__in=organisers)
            notifications.notify_crowd(told, kind, path, actor=player, club=club, subject=club.name)
        fields = {"role": role, "joined_at": timezone.now()}
        return club.memberships.update_or_create(player=player, defaults=fields)[0]


def leave(slug: str, player: Player) -> None:
    """Also takes back a request to join. If the owner is the only member, deletes the club."""
    existing = player.memberships.filter(club__slug=slug.lower()).exclude(role=Role.REMOVED)
    member = first_or_404(existing, ClubReason.NO_SUCH_CLUB)
    if member.role == Role.OWNER and members_of(member.club_id).count() == 1:
        disband(member)
        return
    with _locked(member.club_id) as club:
        if (role := role_in(club.pk, player.pk)) == Role.OWNER:
            raise ForbiddenError(ClubReason.OWNER_STAYS)
        if role == Role.PENDING:  # deleting the row would let a removed member erase that
            existing.update(role=Role.REMOVED)
            _withdraw_request(club, player)
        else:
            existing.delete()
        _on_member_left(club, player)


def set_role(actor: Membership, name: str, role: Role) -> Membership:
    """Approves, promotes, demotes or removes. Making another the owner demotes the old one."""
    with _locked_for(actor) as club:
        listed = club.memberships.filter(player__in=named(name)).exclude(role=Role.REMOVED)
        member = first_or_404(listed.select_related("player"), ClubReason.NO_SUCH_MEMBER)
        if member.role == role:
            return member
        if (member.organises or role in ORGANISERS) and actor.role != Role.OWNER:
            raise ForbiddenError(ClubReason.OWNER_ONLY)
        if member.role == Role.OWNER:
            raise ForbiddenError(ClubReason.OWNER_STAYS)
        kinds, was_pending = Notification.Kind, member.role == Role.PENDING
        assign_role(member, role)
        if role == Role.REMOVED:
            _on_member_left(club, member.player)
            kind = kinds.JOIN_REFUSED if was_pending else kinds.REMOVED
            notifications.notify([member.player_id], kind, reverse("clubs"), subject=club.name)
        elif was_pending:
            _notify(club, member, kinds.JOIN_APPROVED)
    return member


@transaction.atomic
def assign_role(member: Membership, role: Role) -> None:
    if role == Role.OWNER:
        member.club.memberships.filter(role=Role.OWNER).update(role=Role.ORGANISER)
        _notify(member.club, member, Notification.Kind.MADE_OWNER)
    if member.role == Role.PENDING:
        _withdraw_request(member.club, member.player)
    member.role = role
    member.save(update_fields=["role"])
    signals.access_changed.send(Club, club=member.club)


def transfer_clubs(player: Player) -> None:
    """Before an account is deleted, gives its clubs to the earliest organiser, or else member."""
    for club_id in list(player.memberships.filter(role=Role.OWNER).values_list("club", flat=True)):
        with _locked(club_id) as club:
            others = club.memberships.filter(role__in=MEMBERS).exclude(player=player)
            order = others.order_by("-player__is_active", "joined_at", "pk")
            organisers = order.filter(role=Role.ORGANISER, player__is_active=True)
            if successor := organisers.first() or order.first():
                assign_role(successor, Role.OWNER)
        if successor is None:
            delete_club(club)


@contextmanager
def _locked(club_id: int) -> Iterator[Club]:
    with transaction.atomic():
        row = Club.objects.select_for_update(no_key=True).filter(pk=club_id)
        yield first_or_404(row, ClubReason.NO_SUCH_CLUB)


@contextmanager
def _locked_for(actor: Membership, owner_only: bool = False) -> Iterator[Club]:
    """Locks the club, and rechecks under the lock that the actor organises it, or owns it."""
    with _locked(actor.club_id) as club:
        actor.role = role_in(club.pk, actor.player_id) or Role.REMOVED
        if owner_only and actor.role != Role.OWNER:
            raise ForbiddenError(ClubReason.OWNER_ONLY)
        if not actor.organises:
            raise ForbiddenError(ClubReason.ORGANISERS_ONLY)
        yield club


def _cleaned(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _CLEANERS[name](value) for name, value in values.items()}


def _require_eligible(player: Player) -> None:
    if player.is_guest:
        raise ForbiddenError(ClubReason.GUEST_CLUB)
    if player.memberships.exclude(role=Role.REMOVED).count() >= MOST_CLUBS_A_PLAYER:
        raise ForbiddenError(ClubReason.TOO_MANY_CLUBS, most=MOST_CLUBS_A_PLAYER)
    new_clubs.spend(player.pk)


def _post_test_message(club: Club) -> None:
    """So that the organiser sees at once whether the address works."""
    with translation.override(settings.LANGUAGE_CODE):  # as the later messages will be
        text = gettext("The starts and results of %(club)s will be posted here.")
    webhooks.post(club, text % {"club": club.name}, club.get_absolute_url())


def _notify(club: Club, member: Membership, kind: Notification.Kind) -> None:
    path = club.get_absolute_url()
    notifications.notify([member.player_id], kind, path, club=club, subject=club.name)


def _withdraw_request(club: Club, player: Player) -> None:
    notifications.withdraw(actor=player, kind=Notification.Kind.JOIN_REQUEST, club=club)


def _on_member_left(club: Club, player: Player) -> None:
    signals.member_left.send(Club, club=club, player=player)
    notifications.withdraw(player=player.pk, club=club)
    signals.access_changed.send(Club, club=club)
