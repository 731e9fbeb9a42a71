"""What the database's and the mail server's addresses are taken to mean."""

import ssl
import subprocess

import pytest
from aiosmtpd.controller import Controller
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail

from benchmarks.server import free_port
from klondike_site import database, environment
from tests.hosting.support import require

POSTGRES = "postgres://site:hunter2@127.0.0.1/site?"
SQLITE = "sqlite:////data/site.sqlite3?"


@pytest.mark.parametrize(
    "address",
    [
        *(POSTGRES + option for option in ("conn_max_age=60", "pool=5", "colour=red")),
        *(POSTGRES + option for option in ("autocommit=False", "connect_timeout=soon")),
        *(SQLITE + option for option in ("timeout=soon", "sslmode=require", "conn_max_age=long")),
        *(SQLITE + option for option in ("atomic_requests=True", "transaction_mode=deferred")),
    ],
)
def test_a_database_option_that_cannot_work_is_named(address, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", address)
    option = address.split("?")[1].split("=")[0]
    with pytest.raises(ImproperlyConfigured, match=f"^DATABASE_URL .*{option}"):
        database.from_environment("DATABASE_URL", tmp_path)


@pytest.mark.parametrize(
    ("address", "option", "value"),
    [
        (POSTGRES + "sslmode=require&conn_max_age=0", "sslmode", "require"),
        (SQLITE + "timeout=3&conn_max_age=60", "timeout", 3),
    ],
)
def test_the_drivers_own_options_are_passed_on(address, option, value, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", address)
    assert database.from_environment("DATABASE_URL", tmp_path)["OPTIONS"][option] == value


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("smtps://127.0.0.1:465", "EMAIL_USE_SSL"),
        ("smtps://127.0.0.1", "EMAIL_USE_SSL"),
        ("smtp+tls://127.0.0.1:465", "EMAIL_USE_SSL"),
        ("smtps://127.0.0.1:587", "EMAIL_USE_TLS"),
        ("smtp+tls://127.0.0.1:587", "EMAIL_USE_TLS"),
    ],
)
def test_which_addresses_mean_tls_and_which_starttls(address, expected, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", address)
    config = environment.email("EMAIL_URL")
    assert [name for name in ("EMAIL_USE_SSL", "EMAIL_USE_TLS") if config.get(name)] == [expected]


def test_smtps_delivers_to_a_server_that_speaks_only_tls(settings, monkeypatch, tmp_path):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert"
    subject = "-subj /CN=mail -addext subjectAltName=IP:127.0.0.1"
    command = [require("openssl"), *request.split(), *subject.split()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    recipients = []

    class Inbox:
        async def handle_DATA(self, server, session, envelope):
            recipients.extend(envelope.rcpt_tos)
            return "250 OK"

    mail = Controller(Inbox(), "127.0.0.1", free_port(), ssl_context=context)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    monkeypatch.setenv("EMAIL_URL", f"smtps://127.0.0.1:{mail.port}")
    for name, value in environment.email("EMAIL_URL").items():
        setattr(settings, name, value)
    mail.start()
    try:
        send_mail("Hello", "Text", "site@cards.example", ["ann@cards.example"])
    finally:
        mail.stop()
    assert recipients == ["ann@cards.example"]
