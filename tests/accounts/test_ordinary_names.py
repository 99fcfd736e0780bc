"""Names as people have them, type them and look for them."""

import csv
import unicodedata
from urllib.parse import quote

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts import naming, spelling
from accounts.models import Player, named
from games.models import Ruling
from siteconfig.models import Settings
from tests.accounts.forms import signed_up
from tests.client import PASSWORD
from tests.events.organising import new_club
from tests.shared import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.django_db, pytest.mark.sqlite_is_enough]

# ruff: noqa: RUF001
CASES = list(csv.reader((ROOT / "tests/data/names.tsv").read_text().splitlines(), "excel-tab"))[1:]
TOO_ALIKE = "That name looks too much like another player's."


def refusal(name):
    try:
        naming.clean_name(name)
    except ValidationError as error:
        return error.messages[0]
    return None


def logs_in_as(typed):
    client = Client()
    client.post("/accounts/login/", {"login": typed, "password": PASSWORD})
    return Player.objects.filter(pk=client.session.get("_auth_user_id")).first()


@pytest.mark.parametrize(("name", "expected", "other"), [(*row, "")[:3] for row in CASES])
def test_the_table_of_names(name, expected, other):
    if other:
        signed_up(other)
    if expected != "logs in":
        signed_up(name)
    found = logs_in_as(name)
    assert (found and found.username) == {"refused": None, "logs in": other}.get(expected, name)


def test_names_are_stored_as_they_are_written():
    names = ["คำแก้ว", "น้ำฝน", "ສົມໝາຍ", "ໜູນ້ອຍ", "ຄຳຫລ້າ", "Արևիկ", "Գևորգ", "M.ª Luisa", "Fº Javier"]
    names += [
        "阿依古丽·买买提",
        "卡尔·马克思",
        "约翰·F·肯尼迪",
        "Gal·la",
        "ジャン゠ポール",
        "佐々木",
    ]
    names += ["ג'ורג' כהן", "ברקוביץ'", "ג׳ורג׳", "כ״ץ", "דוד ל.", "محمد ع.", "علی_", "علی‌رضا"]
    names += ["Keʻala", "Oʻktam", "Nguyễn Thị Ánh", "Ọlájídé", "Þórður", "Мар'яна", "Ἀθηνᾶ", "D'"]
    names += ["ကျော့်", "မြှို့", "བསྟན་འཛིན", "សុខា", "ශ්‍රියා", "லக்ஷ்மி", "অর্ণব", "ኃይሌ", "გიორგი", "김민준"]
    assert {name: refusal(name) or naming.clean_name(name) for name in names} == {
        n: n for n in names
    }


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("迈克尔•乔丹", "迈克尔·乔丹"),
        ("麥可‧喬丹", "麥可·喬丹"),
        ("ジャン＝ポール", "ジャン゠ポール"),
        ('כ"ץ', "כ״ץ"),
        ("\u200fדוד\u200e", "דוד"),
        ("محمد\u200cرضا", "محمدرضا"),
        ("محـــمد", "محمد"),
        ("ﻋﻠﻲ", "علي"),
        ("Anne\u2011Marie", "Anne-Marie"),
        ("Anne–Marie", "Anne-Marie"),
        ("Ĳsbrand", "IJsbrand"),
        ("Soﬁa", "Sofia"),
        ("Gaŀla", "Gal·la"),
        ("葛\U000e0100城", "葛城"),
        ("ኃይሌ፡ገብረ", "ኃይሌ ገብረ"),
    ],
)
def test_what_a_keyboard_or_a_paste_adds_is_tidied(typed, stored):
    assert naming.clean_name(typed) == stored


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("Işık", "IŞIK"),
        ("IŞIK", "ışık"),
        ("ali", "ALİ"),
        ("İsmayıl", "ismayil"),
        ("ΕΛΕΝΗ", "Ελένη"),
        ("Μάιος", "ΜΑΪΟΣ"),
        ("Ἀθηνᾶ", "ΑΘΗΝΑ"),
        ("Տաթև", "ՏԱԹԵՎ"),
        ("Տաթև", "ՏԱԹԵՒ"),
        ("გიორგი", "ᲒᲘᲝᲠᲒᲘ"),
        ("Mª José", "MA JOSÉ"),
        ("Ștefan", "ŞTEFAN"),
        ("علی", "علي"),
        ("کریم", "كريم"),
        ("علی‌رضا", "علیرضا"),
        ("ג׳ורג׳", "ג'ורג'"),
        ("Oʻktam", "O'KTAM"),
        ("迈克尔·乔丹", "迈克尔・乔丹"),
        ("น้ำ", "น\u0e4d\u0e49\u0e32"),
        ("ໝາຍ", "ຫມາຍ"),
    ],
)
def test_other_capitals_and_keyboards_give_the_same_name(stored, typed):
    player = Player.objects.create_user(stored, password=PASSWORD)
    assert logs_in_as(typed) == player
    assert Client().get(f"/api/v1/players/{quote(typed)}/").json()["name"] == stored
    assert refusal(typed) == "That name is taken."


@pytest.mark.parametrize(
    "pair",
    [
        *["Arne Ame", "Marnie Mamie", "Lorna Loma", "Lan Ian", "LARA IARA", "Lago Iago"],
        *["Lona Iona", "ELIA Ella", "Sæther Saether", "ดาว คาว", "ต้น ค้น", "ชัย ซัย", "ดำ ตำ"],
        *["پروت ثروت", "חנו חנן", "Գոռ Գոո", "Գարա Զարա", "Σία Οία", "士郎 土郎", "박가 바까"],
        *["മീര മീറ", "Ілля Улля", "Гля Уля"],
    ],
)
def test_names_that_their_readers_tell_apart_can_both_be_had(pair):
    for first, second in (pair.split(), pair.split()[::-1]):
        player = Player.objects.create_user(first)
        assert refusal(second) is None
        player.delete()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Iara", "lara"),
        ("Ian Smith", "lan smith"),
        ("paul", "PauI"),
        ("alex", "AIex"),
        ("Ema", "Еrna"),
        ("Lara", "Lаra"),
        ("Dmitri", "Drnitri"),
        ("Bepa", "Вера"),
        ("Nikos", "Νikos"),
        ("Anna", "Aոոa"),
        ("Rosa", "Rσsa"),
        ("Gina", "Ginɑ"),
        ("แดง", "เเดง"),
        ("आशा", "अाशा"),
        ("山口", "山囗"),
        ("Зоя", "3оя"),
        ("Mª José", "Mа José"),
    ],
)
def test_a_look_alike_is_still_refused(first, second):
    for held, wanted in ((first, second), (second, first)):
        player = Player.objects.create_user(held)
        assert refusal(wanted) == TOO_ALIKE
        player.delete()


def test_a_player_cannot_recase_their_name_into_a_look_alike():
    lara = Player.objects.create_user("Lara")
    Player.objects.create_user("Iara")
    with pytest.raises(ValidationError, match="looks too much like"):
        naming.rename(lara, "lara")


def test_names_that_pass_for_staff_are_reserved():
    Settings.objects.create(name="Card Room")
    names = """
        SiteAdmin, siteadmin, The Admin, Admin Anna, AnnaAdmin, Head Moderator, Mod Team, Admins,
        Tech Support, Customer Support, Customer Service, Help Desk, Official Account, Site Owner,
        Staff Member, The Staff, Webmaster, Sysadmin, System Message, Security Team, Site Team,
        Team Klondike, Klondike HQ, Card Room Team, Card Room Help, Adm1n, 4dmin, Ádmin, Adrnin,
        Ѕite Аdmin, S.u.p.p.o.r.t Team, Support-Team 24, Equipo de Soporte, Soporte Técnico,
        Moderadora, Équipe Support, Moderateur, Service Client, Kundendienst, Administratorin,
        Администратор, Админ Иван, Служба поддержки,
        管理员, 網站管理員, 運営チーム, 公式サポート, 관리자
    """
    names = [name.strip() for name in names.split(",")]
    assert [name for name in names if refusal(name) != "That name is reserved."] == []


def test_names_that_only_contain_such_a_word_are_free():
    names = """
        Badminton, Badminton Team, Stafford, Flagstaff, Staffan, Modesty, Model, Moda, Mode, Lamod,
        Depeche Mod, Joe Root, Beetroot, Chris Guest, Life Support, Supporter, Solar System,
        Smooth Operator, Dream Team, Team Rocket, Team, Master, Klondike Kate, Klondike Fan,
        Admir, Edmin, Padmini, Ad Minton, Moderato, Anna Official, Head, De La Cruz, 管仲
    """
    assert [name for name in names.split(",") if refusal(name)] == []


def test_the_admin_finds_text_in_any_case_and_script(account):
    root = account("root", is_staff=True, is_superuser=True)
    dmitry, other = account("Дмитрий"), account("Γιώργος")
    new_club(dmitry, name="Ёлки (Палки)")
    new_club(other)
    Ruling.objects.create(action="ban", player=dmitry.player, reason="Ärger")

    def found(page, text):
        return root.client.get(f"/admin/{page}/", {"q": text}).context["cl"].result_count

    assert [found("accounts/player", q) for q in ("дмитрий", "МИТР", "ΓΙΩΡΓ", "олег")] == [
        1,
        1,
        1,
        0,
    ]
    assert [found("games/club", q) for q in ("ёлки", "(палки ЁЛ", ".*")] == [1, 1, 0]
    assert [found("games/membership", q) for q in ("дмитрий", "ΓΙΩΡΓΟΣ", "дми")] == [1, 1, 0]
    assert [found("games/ruling", q) for q in ("дмитрий", "äRGER", "олег")] == [1, 1, 0]


def test_saving_a_player_in_the_admin_keeps_their_name_as_it_is(account):
    root, player = account("root", is_staff=True, is_superuser=True), account("Mª José").player
    page = f"/admin/accounts/player/{player.pk}/change/"
    assert root.client.post(page, {"username": "Mª José"}).status_code == 302
    assert named("Mª José").get().username == "Mª José"


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("Ian_M.0", ("ian_m.0", "ian_rn.O", "lan_rn.o")),
        ("ADMlN-1", ("admln-1", "adrnin-i", "adrnln-l")),
        ("İpek Straße", ("i̇pek strasse", "ipek strasse", "lpek strasse")),
    ],
)
def test_the_keys_that_releases_stored_are_still_made(name, keys):
    """Migration 0004 calls these two, and stored rows are found by them."""
    assert (spelling.folded(name), *spelling.looks(name)) == keys


@pytest.mark.slow
def test_stored_names_that_now_fold_alike_each_keep_their_account(transactional_db):
    before = ("accounts", "0004_record_names")
    names = ["Γιώργος", "ΓΙΩΡΓΟΣ", "Αθηνά", "Αθήνα", "Yılmaz", "Ian", "lan", "Site Admin"]
    ids = [Player.objects.create_user(name, password=PASSWORD).pk for name in names]
    try:
        call_command("migrate", *before, verbosity=0)
        old = MigrationExecutor(connection).loader.project_state(before).apps
        stored = old.get_model("accounts", "Name").objects.order_by("pk")
        assert [row.folded for row in stored] == [name.casefold() for name in names]
    finally:
        call_command("migrate", verbosity=0)
    assert [logs_in_as(unicodedata.normalize("NFD", name)).pk for name in names] == ids
    assert (logs_in_as("YILMAZ").username, logs_in_as("ΑΘΗΝΑ")) == ("Yılmaz", None)
    assert refusal("ΑΘΗΝΑ") == "That name is taken."
