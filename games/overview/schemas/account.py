"""What is stored of an account, other than its games, for its own download.

Each field is listed, here or in a feature's export.py, so a new secret one cannot leak by default.
"""

from collections.abc import Iterator

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from knox.models import AuthToken

from accounts.models import Application, Name, Player
from games.common.encoding import to_json
from games.common.export import Section, table
from games.common.features import feature_modules
from games.common.paging import in_pages
from games.engine.rules import DRAWS
from games.ladder.queries import ladder_rating_of
from games.races.queries.ratings import skill_of

_ROWS_AT_ONCE = 100
PROFILE = {
    "name": "username",
    "email": "email",
    "joined": "date_joined",
    "last_login": "last_login",
    "vouched_at": "vouched_at",
    "vouched_by": "vouched_by",
    "preferences": "preferences",
    **{name: name for name in ("is_active", "is_guest", "is_bot", "is_staff", "is_superuser")},
}


def account_parts(player: Player) -> Iterator[bytes]:
    """The parts of one JSON object. A list may be long, so each comes a page at a time."""
    profile = {key: getattr(player, name) for key, name in PROFILE.items()}
    profile["names"] = list(player.names.order_by("pk").values_list("text", flat=True))
    profile["vouched_by"] = player.vouched_by and player.vouched_by.name
    profile["has_password"] = player.has_usable_password()
    profile["ratings"] = {
        "race": skill_of(player.pk).rating,
        "ladder": {draw: ladder_rating_of(player.pk, draw).skill.rating for draw in DRAWS},
    }
    yield to_json(profile).removesuffix(b"}")
    for key, section in sections_of(player).items():
        yield b",\n" + to_json(key) + b": ["
        for index, page in enumerate(_pages(section, player)):
            yield (b",\n" if index else b"") + b",\n".join(map(to_json, page))
        yield b"]"
    yield b"}"


def sections_of(player: Player) -> dict[str, Section]:
    sections = {
        "name_history": table(Name, "player", "text chosen_at is_barred"),
        "addresses": table(EmailAddress, "user", "email verified primary"),
        "providers": table(SocialAccount, "user", "provider uid date_joined last_login extra_data"),
        "tokens": table(AuthToken, "user", "created expiry"),
        "sign_ups": table(Application, "guest", "name email created_at"),
        "groups": table(Player.groups.through, "player", name="group__name"),
        "permissions": table(
            Player.user_permissions.through, "player", name="permission__codename"
        ),
    }
    for feature in feature_modules("export"):
        sections |= feature.sections(player)
    return sections


def _pages(section: Section, player: Player) -> Iterator[list[object]]:
    rows, columns = section.rows.filter(**{section.owner: player}), section.columns
    if section.view:
        for page in in_pages(rows, _ROWS_AT_ONCE):
            yield list(map(section.view, page))
    else:
        for page in in_pages(rows.values_list("pk", *columns.values(), named=True), _ROWS_AT_ONCE):
            yield [dict(zip(columns, row[1:], strict=True)) for row in page]
