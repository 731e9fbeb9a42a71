"""The mail settings, tried on real mail servers, and a site that has none."""

import email
import email.policy
import re
import ssl
import subprocess
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured

from benchmarks.client import Visitor
from benchmarks.server import free_port
from klondike_site import environment
from tests.factories import PASSWORD
from tests.hosting.support import require

ANN = {"username": "ann", "password1": PASSWORD, "email": "ann@cards.example"}


class Inbox:
    def __init__(self):
        self.messages, self.sign_ins = [], []

    def authenticate(self, server, session, envelope, method, given):
        is_secure = server.transport.get_extra_info("ssl_object") is not None
        self.sign_ins.append((given.login.decode(), given.password.decode(), is_secure))
        return AuthResult(success=given.password != "faüx".encode(), handled=False)

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.messages.append(message)
        return "250 OK"


@pytest.fixture
def tls(monkeypatch, tmp_path):
    """A server's context, with a certificate that this process trusts."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert"
    subject = "-subj /CN=mail -addext subjectAltName=IP:127.0.0.1"
    command = [require("openssl"), *request.split(), *subject.split()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    return context


@pytest.fixture
def sign_up_through(transactional_db, client, settings, monkeypatch):
    """Starts a mail server, and signs up. Returns its inbox, and whether the page says "sent"."""
    with ExitStack() as stack:

        def sign_up(start_of_url, **options):
            inbox = Inbox()
            options |= {"authenticator": inbox.authenticate, "auth_require_tls": False}
            server = Controller(inbox, "127.0.0.1", free_port(), server_hostname="mail", **options)
            server.start()
            stack.callback(server.stop)
            monkeypatch.setenv("EMAIL_URL", f"{start_of_url}127.0.0.1:{server.port}")
            for name, value in environment.email("EMAIL_URL").items():
                setattr(settings, name, value)
            page = client.post("/accounts/signup/", ANN, follow=True).text
            assert ("We have sent" in page) != ("We could not send" in page)
            return inbox, "We have sent" in page

        yield sign_up


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("smtps://127.0.0.1:465", "EMAIL_USE_SSL"),
        ("smtps://127.0.0.1", "EMAIL_USE_SSL"),
        ("smtp+tls://127.0.0.1:465", "EMAIL_USE_SSL"),
        ("smtp://site:hunter2@127.0.0.1:465", "EMAIL_USE_SSL"),
        ("smtps://127.0.0.1:587", "EMAIL_USE_TLS"),
        ("smtp+tls://127.0.0.1:587", "EMAIL_USE_TLS"),
        ("smtp://site:hunter2@127.0.0.1?EMAIL_USE_TLS=0", "EMAIL_USE_TLS"),
    ],
)
def test_which_addresses_mean_tls_and_which_starttls(address, expected, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", address)
    config = environment.email("EMAIL_URL")
    assert [name for name in ("EMAIL_USE_SSL", "EMAIL_USE_TLS") if config.get(name)] == [expected]


@pytest.mark.parametrize(
    ("scheme", "context", "typed", "password", "lacking"),
    [
        ("smtp", "tls_context", "hunter2", "hunter2", []),
        ("smtps", "ssl_context", "hunter2", "hunter2", []),
        ("smtps", "ssl_context", "été", "été", []),
        ("smtp+tls", "tls_context", "%C3%A9t%C3%A9", "été", ["LOGIN"]),
        ("smtp+tls", "tls_context", "été", "été", ["PLAIN"]),
    ],
)
def test_a_password_arrives_whole_and_under_tls(
    sign_up_through, tls, scheme, context, typed, password, lacking
):
    options = {context: tls, "auth_exclude_mechanism": lacking}
    inbox, is_sent = sign_up_through(f"{scheme}://site:{typed}@", **options)
    assert inbox.sign_ins == [("site", password, True)]
    assert (is_sent, [message["To"] for message in inbox.messages]) == (True, [ANN["email"]])


@pytest.mark.parametrize("has_untrusted_tls", [False, True])
def test_no_password_goes_to_a_server_without_trusted_tls(
    sign_up_through, tls, monkeypatch, has_untrusted_tls
):
    monkeypatch.delenv("SSL_CERT_FILE")
    context = tls if has_untrusted_tls else None
    inbox, is_sent = sign_up_through("smtp://site:hunter2@", tls_context=context)
    assert (inbox.sign_ins, is_sent) == ([], False)


def test_a_refused_password_sends_nothing(sign_up_through, tls):
    inbox, is_sent = sign_up_through("smtp://site:faüx@", tls_context=tls)
    assert (inbox.messages, is_sent) == ([], False)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("site@cards.example", ""),
        ("<site@cards.example>", ""),
        ("Cards, Inc. <site@cards.example>", "Cards, Inc."),
        ('"Cards, Inc." <site@cards.example>', "Cards, Inc."),
        ("Réussites, etc.<site@cards.example>", "Réussites, etc."),
        ('The "Ace" club: desk <site@cards.example>', 'The "Ace" club: desk'),
    ],
)
def test_the_sender_arrives_as_it_was_typed(sign_up_through, settings, monkeypatch, typed, name):
    monkeypatch.setenv("KLONDIKE_FROM_EMAIL", typed)
    settings.DEFAULT_FROM_EMAIL = environment.sender("KLONDIKE_FROM_EMAIL")
    inbox, _ = sign_up_through("smtp://")
    (sender,) = inbox.messages[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, "site@cards.example")


@pytest.mark.parametrize(
    "typed", ["Cards", "site@", "Cards <>", "A <a@cards.example>, B <b@cards.example>", "a@b\nc"]
)
def test_a_sender_that_is_not_one_address_is_named(monkeypatch, typed):
    monkeypatch.setenv("KLONDIKE_FROM_EMAIL", typed)
    with pytest.raises(ImproperlyConfigured, match=r"^KLONDIKE_FROM_EMAIL "):
        environment.sender("KLONDIKE_FROM_EMAIL")


def test_by_default_no_mail_is_offered_promised_or_printed(launch):
    server = launch()
    ann = Visitor(server.url)
    pages = [ann.get("/accounts/signup/"), ann.post("/accounts/signup/", **ANN)]
    paths = ("settings", "email", "confirm-email", "password/reset", "password/reset/done")
    advice = [ann.get(f"/accounts/{path}/") for path in paths]
    advice += [ann.post("/accounts/email/", email=ANN["email"], action_add="")]
    advice += [ann.post("/accounts/password/reset/", email=ANN["email"])]
    for page in advice:
        assert "ask its staff for a reset link" in page.text, page.path
    for page in pages + advice:
        assert not re.search(r'type="email"|\bsent\b|on its way', page.text), page.path
    assert "/accounts/" not in server.log


def test_a_host_may_ask_for_mail_to_be_printed(launch):
    server = launch({"EMAIL_URL": "consolemail://"})
    ann = Visitor(server.url)
    ann.post("/accounts/signup/", **ANN)
    ann.post(re.search(r"/accounts/confirm-email/\S+", server.log)[0])
    assert "Confirmed" in ann.get("/accounts/email/").text
