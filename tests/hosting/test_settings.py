"""Start-up stops on a bad setting, and names it."""

import socket

import pytest

from benchmarks.server import Server, free_port
from tests.hosting.support import refusal, succeeds

TLS = {
    "KLONDIKE_HTTPS": "on",
    "KLONDIKE_TRUSTED_PROXIES": "127.0.0.1",
    "ALLOWED_HOSTS": "cards.example",
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DEBUG", "maybe"),
        ("DEBUG", "on"),
        ("SECRET_KEY", "hunter2"),
        ("ALLOWED_HOSTS", "https://cards.example"),
        ("ALLOWED_HOSTS", ""),
        ("DATABASE_URL", "mysql://site:hunter2@127.0.0.1/site"),
        ("DATABASE_URL", "postgres://site:hunter2@127.0.0.1:port/site"),
        ("DATABASE_URL", "postgres://site:hunter2@127.0.0.1"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/0?socket_timeout=soon"),
        ("REDIS_URL", "redis://127.0.0.1/site"),
        ("EMAIL_URL", "smtp://"),
        ("KLONDIKE_FROM_EMAIL", "ann@cards.example, bob@cards.example"),
        ("KLONDIKE_DATA_DIR", "/dev/null/data"),
        ("KLONDIKE_SOLVERS", "0"),
        ("KLONDIKE_TRUSTED_PROXIES", "caddy"),
        ("KLONDIKE_TRUSTED_PROXIES", ""),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    said = refusal(Server(tmp_path, TLS | {name: value}), "check")
    assert said.startswith(f"Can't start: {name} ")
    assert "hunter2" not in said


def test_several_workers_need_redis(tmp_path):
    assert "needs REDIS_URL" in refusal(Server(tmp_path), "serve", "--workers=2")


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"--port {port}" in refusal(Server(tmp_path), "serve", f"--port={port}")


def test_a_database_that_refuses_the_password(tmp_path, postgres):
    address = f"postgres://site:hunter2@127.0.0.1:{postgres.port}/postgres"
    said = refusal(Server(tmp_path, {"DATABASE_URL": address}), "serve", f"--port={free_port()}")
    assert "check DATABASE_URL" in said
    assert "password authentication failed" in said
    assert "hunter2" not in said


def test_a_redis_that_refuses_the_password(tmp_path, redis):
    address = redis.url.replace("//", "//site:hunter2@")
    said = refusal(Server(tmp_path, {"REDIS_URL": address}), "serve", f"--port={free_port()}")
    assert "check REDIS_URL" in said
    assert "hunter2" not in said


def test_the_hosted_settings_pass_the_deployment_checks(tmp_path, hosted):
    command = ("check", "--deploy", "--fail-level=WARNING")
    assert "no issues (2 silenced)" in succeeds(Server(tmp_path, hosted | TLS), *command)
    assert "security.W" in refusal(Server(tmp_path, hosted), *command)
