"""What a chat app or a search engine is shown of a link."""

import html
import re
from io import BytesIO
from urllib.robotparser import RobotFileParser

from PIL import Image

from games import limits, policy
from games.kinds import KINDS
from games.previews import art, views
from games.previews.preview import Preview
from games.templatetags.common import clock
from tests.factories import account, client_for, lost_game, training_position, won_game
from tests.racing import room
from tests.site.challenges.test_challenges import make
from tests.site.helpers import body


def tags(url, client=None, **headers):
    page = body((client or client_for(None)).get(url, follow=True, headers=headers))
    found = re.findall(r'property="og:(\w+)" content="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in found}


def shown(image):
    return Preview.read(image.rpartition("/")[2].removesuffix(".jpg"))


def test_each_link_has_its_own_picture_with_no_name_and_no_secret_card(client):
    shy = account("shyone", is_hidden=True)
    won, daily = won_game(shy), f"/daily/?variant=draw3&day={policy.today()}"
    secret = [room(shy).get_absolute_url(), make(shy, game=lost_game(shy).uuid).get_absolute_url()]
    public = [
        "/pegs/puzzles/latin-cross/",
        training_position().get_absolute_url(),
        "/freecell/617/",
    ]
    links = ["/about/", "/", won.get_absolute_url(), daily, *secret, *public]
    found = {link: tags(link) for link in links}
    pictures = {link: client.get(each["image"]).content for link, each in found.items()}
    assert len(set(pictures.values())) == len(links)
    assert {Image.open(BytesIO(each)).size for each in pictures.values()} == {(1200, 630)}
    previews = {link: shown(each["image"]) for link, each in found.items()}
    assert "shyone" not in f"{found}{previews}"
    for link in (daily, *secret):
        assert set(" ".join(previews[link].parts).split()) == {"##"}
    assert previews[won.get_absolute_url()][:2] == (
        "Won",
        ["Klondike · Draw 1", f"{won.moves} moves · {clock(won.seconds)}"],
    )
    assert len(re.findall("[o*]", "".join(previews[public[0]].parts))) == 6
    assert previews[public[2]].parts[0].startswith("7D ")
    assert found[daily]["url"] == f"http://testserver{daily}"


def test_the_font_has_what_french_needs():
    font = art.font(30)
    missing = bytes(font.getmask("\N{CJK UNIFIED IDEOGRAPH-4E00}"))
    assert [c for c in "àâçéèêëîïôùûœÀÉ’«»·−\u202f" if bytes(font.getmask(c)) == missing] == []


def test_only_signed_pictures_are_drawn_and_only_so_many(client, settings, monkeypatch):
    first, second = tags("/")["image"], tags("/about/")["image"]
    assert client.get(first.replace("~", "x~")).status_code == 404
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits.time, "time", lambda: 1e9)
    views._drawn.cache_clear()
    assert client.get(first).status_code == 200
    limits.PREVIEWS_DRAWN.add("site", limits.PREVIEWS_DRAWN.most)
    refused = client.get(second).status_code
    assert (client.get(first).status_code, refused >= 429) == (200, True)
    limits.PREVIEWS.add("127.0.0.1", limits.PREVIEWS.most)
    assert client.get(first).status_code == refused


def test_a_site_for_members_shows_strangers_only_its_icon(settings):
    game = won_game(account("ann"))
    settings.MEMBERS_ONLY = True
    found = tags(game.get_absolute_url())
    assert found["image"].endswith("/icons/icon-512.png") and "ann" not in found["description"]


def test_robots_let_previews_through_and_the_sitemap_leads_to_open_pages(client):
    robots = RobotFileParser()
    robots.parse(body(client.get("/robots.txt")).splitlines())
    for agent in ("Twitterbot", "AnyOther"):
        assert robots.can_fetch(agent, "/daily/?variant=draw1&day=2026-12-01")
        assert robots.can_fetch(agent, tags("/")["image"])
        assert not robots.can_fetch(agent, "/accounts/login/")
    (sitemap,) = robots.site_maps()
    pages = re.findall(r"<loc>http://testserver(.*?)</loc>", body(client.get(sitemap)))
    assert {"/today/", "/pegs/puzzles/latin-cross/", *(k.url for k in KINDS.values())} <= {*pages}
    few = [page for page in pages if "/puzzles/" not in page]
    assert {page: client.get(page).status_code for page in few} == dict.fromkeys(few, 200)


def test_each_games_page_introduces_it(client):
    for kind in KINDS.values():
        assert f"{kind.id}/about.html" in [each.name for each in client.get(kind.url).templates]
