"""The objects that a case names. Each is made when it is first named, for one request alone."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Any

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.socialaccount.models import SocialAccount
from django.contrib import admin
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from PIL import Image

from accounts.models import Application, Invitation, Player, Provider
from accounts.passwords import reset_path
from accounts.services import create_guest
from benchmarks.abuse.callers import open_game
from benchmarks.abuse.sweep import large_site as stage
from games.models import (
    Annulment,
    Club,
    Entrant,
    Event,
    Game,
    Membership,
    Race,
    Role,
    Seat,
    WithdrawnPuzzle,
)
from games.models.club import MOST_MEMBERS
from games.models.event import MOST_ENTRANTS
from games.models.race import MOST_PLAYERS
from games.puzzles.rules.catalogue import catalogue
from klondike_site import catalogs
from siteconfig.models import Page, Settings
from tests.accounts.openid import callback_from_provider
from tests.decks import EASY_WIN
from tests.factories import play, ranked_game, stock_ladder


@dataclass
class Scene:
    site: stage.LargeSite

    def __getitem__(self, name: str) -> Any:
        """For `str.format_map`."""
        return getattr(self.site if name in vars(self.site) else self, name)

    @cached_property
    def browser(self) -> Client:
        """It keeps the caller's cookies. Any steps before the case are taken in this process."""
        return Client(headers={"Host": "127.0.0.1"})

    # Callers

    @cached_property
    def me(self) -> Player:
        return stage.new_account()

    @cached_property
    def other(self) -> Player:
        return stage.new_account()

    @cached_property
    def guest(self) -> Player:
        return create_guest()

    @cached_property
    def old_guest(self) -> Player:
        stage.give_long_history(self.guest)
        return self.guest

    @cached_property
    def operator(self) -> Player:
        return stage.new_account(is_staff=True, is_superuser=True)

    @cached_property
    def without_password(self) -> Player:
        self.me.set_unusable_password()
        self.me.save()
        return self.me

    @cached_property
    def ladder_player(self) -> Player:
        stock_ladder(1000)
        return self.me

    @cached_property
    def organiser(self) -> Player:
        """One of the league's entrants who has played every round."""
        members = self.club.memberships.filter(role=Role.MEMBER, player=self.entrant.player)
        members.update(role=Role.ORGANISER)
        return Player.objects.get(entries=self.entrant)

    @cached_property
    def old_owner(self) -> Player | None:
        return self.site.ended_league.maker

    @cached_property
    def tournament_maker(self) -> Player | None:
        return self.site.tournament.maker

    @cached_property
    def newcomer(self) -> Player:
        """A member of the league's club, who has yet to enter it."""
        self.club.memberships.create(player=self.me)
        return self.me

    @cached_property
    def latecomer(self) -> Player:
        """An entrant in the league and the tournament, who has yet to play."""
        for event in (self.site.league, self.site.tournament):
            event.entrants.create(player=self.newcomer, name_key=self.newcomer.username)
        return self.newcomer

    # Games and races

    @cached_property
    def game(self) -> Game:
        return open_game(self.me)

    @cached_property
    def won(self) -> Game:
        return stage.won_game(self.other)

    @cached_property
    def last_move_to_win(self) -> Game:
        game: Game = play(ranked_game(self.site.veteran), EASY_WIN[:-1])
        return game

    @cached_property
    def room(self) -> Race:
        """With one seat free."""
        return stage.seated([self.me, *stage.crowd(MOST_PLAYERS - 2)])

    @cached_property
    def seat(self) -> Seat:
        return self.room.seats.latest("pk")

    @cached_property
    def race(self) -> Race:
        return stage.running_race([self.me, *stage.crowd(MOST_PLAYERS - 1)])

    @cached_property
    def racer(self) -> Player:
        return Player.objects.filter(seats__race=self.site.long_race).order_by("?")[0]

    # Clubs and events

    @cached_property
    def club(self) -> Club:
        return Club.objects.get(events=self.site.league)

    @cached_property
    def club_type(self) -> int:
        return ContentType.objects.get_for_model(Club).pk

    @cached_property
    def entrant(self) -> Entrant:
        return self._any_entrant()

    @cached_property
    def other_entrant(self) -> Entrant:
        return self._any_entrant()

    @cached_property
    def removed_entrant(self) -> Entrant:
        self.other_entrant.state = Entrant.State.REMOVED
        self.other_entrant.save()
        return self.other_entrant

    @cached_property
    def voided_entrant(self) -> Entrant:
        first = Game.objects.filter(round=self.site.league.rounds.first())
        Annulment.objects.create(game=first.get(player=self.other_entrant.player), reason="Late")
        return self.other_entrant

    @cached_property
    def coming(self) -> Event:
        entrants = stage.crowd(MOST_ENTRANTS - 1)
        return stage.scheduled_event(self.me, entrants, allows_guests=True)

    # Accounts and the site's settings

    @cached_property
    def name(self) -> str:
        return f"name-{secrets.token_hex(9)}"

    @cached_property
    def address(self) -> str:
        return f"{self.name}@example.org"

    @cached_property
    def confirmation_key(self) -> str:
        row = EmailAddress.objects.create(user=self.me, email=self.address)
        return str(EmailConfirmationHMAC(row).key)

    @cached_property
    def application(self) -> Application:
        return Application.objects.create(name=self.name, email=self.address, password="!")

    @cached_property
    def reset_user(self) -> str:
        """Of a reset link that the browser has opened."""
        self.browser.get(reset_path(self.me))
        return str(user_pk_to_url_str(self.me))

    @cached_property
    def connection(self) -> Any:
        return SocialAccount.objects.create(user=self.me, provider="acme", uid=self.name)

    @cached_property
    def provider_query(self) -> str:
        """With which a new user comes back from the provider."""
        return str(callback_from_provider(self.browser, sub="2").partition("?")[2])

    @cached_property
    def back_from_provider(self) -> str:
        self.browser.get(f"/accounts/oidc/acme/login/callback/?{self.provider_query}")
        return ""

    @cached_property
    def invitation(self) -> Invitation:
        return Invitation.objects.create(note="Someone")

    @cached_property
    def row(self) -> dict[str, Any]:
        """For each model in the admin, the key of its largest row or else its latest."""
        Group.objects.get_or_create(name="Moderators")
        WithdrawnPuzzle.objects.get_or_create(puzzle=min(catalogue()))
        largest = [self.site.veteran, self.site.long_game, self.site.long_race, self.site.league]
        latest = [model.objects.latest("pk") for model in admin.site._registry]  # type: ignore[attr-defined]
        return {row._meta.model_name or "": row.pk for row in [*latest, *largest, self.club]}

    @cached_property
    def spare(self) -> dict[str, Any]:
        """The same, of rows to change or delete."""
        club = Club.objects.create(name="Spare", slug=self.name)
        club.memberships.bulk_create(
            Membership(club=club, player=each) for each in stage.crowd(MOST_MEMBERS)
        )
        rows = [
            club,
            Group.objects.create(name=self.name),
            self.invitation,
            Page.objects.create(kind=Page.Kind.CONTACT, language=self.name[-10:], text="Write"),
            Provider.objects.create(provider="openid_connect", provider_id=self.name),
            WithdrawnPuzzle.objects.get_or_create(puzzle=max(catalogue()))[0],
        ]
        return {row._meta.model_name or "": row.pk for row in rows}

    @cached_property
    def catalog(self) -> str:
        return catalogs.address_of("de").rpartition("/")[2].removesuffix(".js")

    @cached_property
    def logo(self) -> str:
        png, digest = BytesIO(), secrets.token_hex(6)
        Image.effect_noise((512, 512), 50).convert("RGBA").save(png, "PNG")
        Settings.objects.update(logo=png.getvalue(), logo_digest=digest)
        return digest

    def _any_entrant(self) -> Entrant:
        """One whom no case has used."""
        return self.site.unused_entrants.pop()
