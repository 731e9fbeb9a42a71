"""Django's SMTP backend, for user names and passwords in any alphabet."""

import smtplib
from base64 import b64encode
from typing import Any

from django.core.mail.backends import smtp

_GO_ON, _ACCEPTED = 334, 235


class _Smtp(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """Signs in with UTF-8, as RFC 4616 asks. smtplib can send only ASCII."""
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").split():
            method, answers = "PLAIN", [f"\0{user}\0{password}"]
        else:
            method, answers = "LOGIN", [user, password]
        code, reply = self.docmd("AUTH", method)
        while code == _GO_ON and answers:
            code, reply = self.docmd(b64encode(answers.pop(0).encode()).decode())
        if code != _ACCEPTED:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _SmtpOverTls(_Smtp, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SmtpOverTls if self.use_ssl else _Smtp
