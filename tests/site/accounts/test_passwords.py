"""Passwords, their resets, and the email that those need, through a real mail server."""

import email
import email.policy
import re
import threading

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.db import connections

from benchmarks.server import free_port, wait_until
from games.models import Player
from games.refusals import RequestError
from games.web import hashing
from klondike_site.settings import _ACCOUNT_RATES
from tests.factories import PASSWORD, account, client_for
from tests.site.helpers import body

NEW = "battery staple 7"


class Mailbox:
    def __init__(self):
        self.messages, self.is_refusing = [], False

    async def handle_DATA(self, server, session, envelope):
        if self.is_refusing:
            return "451 Try later"
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"

    def link(self):
        return re.search(r"/accounts/\S+", self.messages[-1].get_content())[0]


@pytest.fixture
def mailbox(settings):
    server = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), server_hostname="test")
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    yield server.handler
    server.stop()


@pytest.fixture
def ann():
    player = account("Ann", password=PASSWORD, email="ann@example.test")
    EmailAddress.objects.create(user=player, email=player.email, verified=True, primary=True)
    return player


def ask_for_reset(address):
    return client_for(None).post("/accounts/password/reset/", {"email": address}, follow=True)


def choose(link, password=NEW):
    client = client_for(None)
    fields = {"password1": password, "password2": password}
    return client.post(client.get(link).url, fields, follow=True)


def sign_in(password):
    return client_for(None).post("/accounts/login/", {"login": "ann", "password": password})


def test_only_a_confirmed_address_gets_a_link_and_it_works_once(mailbox, ann, settings):
    settings.SITE_NAME = "Whist & Co"
    client_for(ann).post("/accounts/email/", {"email": "typo@example.test", "action_add": ""})
    account(email="never@example.test")
    mailbox.messages.clear()
    pages = [ask_for_reset(f"{name}@example.test") for name in ("typo", "never", "nobody", "ANN")]
    assert all("a link is on its way" in body(page) for page in pages)
    (message,) = mailbox.messages
    assert message["To"].lower() == "ann@example.test"
    assert message["Subject"].startswith("[Whist & Co]") and "Whist & Co ·" in message.get_content()
    form = body(client_for(None).get(mailbox.link(), follow=True))
    assert re.findall(r'class="button primary">([^<]+)', form.split("</main>")[0]) == [
        "Change the password"
    ]
    choose(mailbox.link())
    assert sign_in(NEW).status_code == 302
    assert "This link no longer works" in body(client_for(None).get(mailbox.link()))


def test_a_reset_lifts_the_lockout(mailbox, ann, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "1/300s/key"}
    sign_in("wrong")
    assert "Too many failed" in body(sign_in(PASSWORD))
    ask_for_reset(ann.email)
    choose(mailbox.link())
    assert sign_in(NEW).status_code == 302


def test_a_page_never_says_sent_of_an_email_that_was_not(mailbox, ann, client, settings):
    settings.ACCOUNT_RATE_LIMITS = _ACCOUNT_RATES | {"send_confirmation": "1/180s/key"}
    mailbox.is_refusing = True
    fields = {"username": "bob", "password1": PASSWORD, "email": "bob@example.test"}
    client.post("/accounts/signup/", fields)
    for page in map(body, (client.get("/accounts/email/"), ask_for_reset(ann.email))):
        assert "We could not send" in page
        assert not re.search(r"\bsent\b|on its way", page)
    staff = client_for(account(is_staff=True))
    assert "last email could not be sent" in body(staff.get("/admin/"))

    mailbox.is_refusing = False
    again = {"email": "bob@example.test", "action_send": ""}
    page = body(client.post("/accounts/email/", again, follow=True))
    assert (page.count("We have sent"), "could not" in page) == (1, False)
    assert [message["To"] for message in mailbox.messages] == ["bob@example.test"]
    assert "last email could not be sent" not in body(staff.get("/admin/"))


@pytest.mark.parametrize("pending", [False, True])
def test_a_confirmed_address_can_be_removed(mailbox, ann, pending):
    client = client_for(ann)
    if pending:
        client.post("/accounts/email/", {"email": "new@example.test", "action_add": ""})
    assert body(client.get("/accounts/email/")).count('name="action_remove"') == 1 + pending
    client.post("/accounts/email/", {"email": ann.email, "action_remove": ""})
    mailbox.messages.clear()
    ask_for_reset("ann@example.test")
    assert not mailbox.messages
    assert "ann@example.test" not in Player.objects.get().email


def use_address(client, address):
    client.post("/accounts/email/", {"email": address, "action_add": ""})


def test_a_reset_link_ends_with_a_change_of_address_and_stays_ended(mailbox, ann):
    client = client_for(ann)
    ask_for_reset("ann@example.test")
    link = mailbox.link()

    def works():
        return client_for(None).get(link).status_code == 302

    assert works()
    for address in ("new@example.test", "ann@example.test"):
        use_address(client, address)
        assert not works()
        client.post(mailbox.link())
        assert Player.objects.get().email == address
        assert not works()


@pytest.mark.parametrize("at_sign_up", [True, False])
def test_an_address_belongs_to_whoever_confirms_it(mailbox, settings, at_sign_up):
    settings.ACCOUNT_RATE_LIMITS = _ACCOUNT_RATES
    address, stranger = "ann@example.test", client_for(None, REMOTE_ADDR="127.0.0.2")
    fields = {"username": "eve", "password1": PASSWORD, "email": address}
    stranger.post("/accounts/signup/", fields)
    strangers_link = mailbox.link()
    for _ in range(3):
        page = stranger.post("/accounts/email/", {"email": address, "action_send": ""}, follow=True)
    assert (len(mailbox.messages), "Too many links" in body(page)) == (3, True)

    if at_sign_up:
        client_for(None).post("/accounts/signup/", fields | {"username": "ann"})
    else:
        use_address(client_for(account("ann")), address)
    for link in (mailbox.link(), strangers_link):
        client_for(None).post(link)
    assert EmailAddress.objects.get(verified=True).user.username == "ann"
    ask_for_reset(address)
    choose(mailbox.link())
    assert sign_in(NEW).status_code == 302


def test_without_mail_a_stored_address_gets_no_link_and_can_be_removed(mailbox, ann, settings):
    use_address(client := client_for(ann), "new@example.test")
    settings.SENDS_MAIL = False
    mailbox.messages.clear()
    assert "ask its staff" in body(ask_for_reset(ann.email))
    client.get("/accounts/email/")
    use_address(client, "third@example.test")
    again = {"email": "new@example.test", "action_send": ""}
    page = body(client.post("/accounts/email/", again, follow=True))
    assert not re.search(r"\bsent\b|action_send|action_add", page)
    assert (mailbox.messages, page.count("action_remove")) == ([], 2)
    for address in (ann.email, "new@example.test"):
        assert "/accounts/email/" in body(client.get("/accounts/settings/"))
        client.post("/accounts/email/", {"email": address, "action_remove": ""})
    assert not EmailAddress.objects.exists()


def test_a_password_may_not_be_the_username(mailbox, ann, client):
    same = {"username": "Bartholomew", "password1": "bartholomew"}
    assert "too similar" in body(client.post("/accounts/signup/", same))
    Player.objects.update(username="Bartholomew")
    change = {"oldpassword": PASSWORD, "password1": "Bartholomew", "password2": "Bartholomew"}
    ask_for_reset(ann.email)
    assert "too similar" in body(choose(mailbox.link(), "Bartholomew"))
    assert "too similar" in body(client_for(ann).post("/accounts/password/change/", change))


def queue_up(turns, work):
    """Starts a thread, and returns once it waits in line."""
    waiting = len(turns)
    thread = threading.Thread(target=lambda: (work(), connections.close_all()))
    thread.start()
    wait_until(lambda: len(turns) > waiting, "a place in the line")
    return thread


def test_hashes_run_one_at_a_time_and_addresses_take_turns():
    turns, order = hashing.Turns(most_an_address=4, most=6, crowded=hashing.CROWDED), []

    def hash_for(address):
        with turns.take(address):
            order.append(address)

    with turns.take("crowd"):
        threads = [queue_up(turns, lambda: hash_for("crowd")) for _ in range(3)]
        with pytest.raises(RequestError):
            hash_for("crowd")
        threads += [queue_up(turns, lambda name=name: hash_for(name)) for name in ("ann", "bob")]
        with pytest.raises(RequestError):
            hash_for("one too many")
        assert order == []
    for thread in threads:
        thread.join()
    assert (order, len(turns)) == (["ann", "bob", "crowd", "crowd", "crowd"], 0)


def test_an_address_whose_line_is_full_is_told_to_wait(ann, monkeypatch):
    monkeypatch.setattr(
        hashing, "TURNS", turns := hashing.Turns(most_an_address=1, most=9, crowded=hashing.CROWDED)
    )
    with turns.take("127.0.0.1"):
        for name in ("ann", "nobody"):
            refused = client_for(None).post("/accounts/login/", {"login": name, "password": "x"})
            assert (refused.status_code, "signing in at once" in body(refused)) == (429, True)


def test_a_name_taken_while_the_hash_waits_is_an_error_on_the_form(client):
    pages, fields = [], {"username": "alex", "password1": PASSWORD}
    with hashing.TURNS.take("elsewhere"):
        late = queue_up(
            hashing.TURNS, lambda: pages.append(client.post("/accounts/signup/", fields))
        )
        account("ALEX")
    late.join()
    assert pages[0].context["form"].errors == {"username": ["That username is taken."]}


def test_a_sign_in_that_waits_holds_no_database_connection(ann):
    held = []

    def wait_to_sign_in():
        held.append(connections["default"])
        sign_in(PASSWORD)

    with hashing.TURNS.take("elsewhere"):
        waiting = queue_up(hashing.TURNS, wait_to_sign_in)
        assert held[0].connection is None
    waiting.join()
