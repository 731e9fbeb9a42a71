import pytest
from allauth.account.utils import user_pk_to_url_str
from websockets.exceptions import ConnectionClosed

from benchmarks.client import Visitor
from games.accounts.reset_tokens import ResetTokens
from games.models import Player
from tests.factories import PASSWORD


@pytest.mark.parametrize("is_reset", [True, False])
def test_a_new_password_closes_the_open_tables_at_once(server, is_reset):
    left_open, owner = Visitor(server.url), Visitor(server.url)
    left_open.sign_up("ann", PASSWORD)
    new = {"password1": "battery staple 7", "password2": "battery staple 7"}
    with left_open.sit(game := left_open.start_game()) as table:
        if is_reset:
            ann = Player.objects.get()
            uid = user_pk_to_url_str(ann)
            form = owner.get(f"/accounts/password/reset/key/{uid}-{ResetTokens().make_token(ann)}/")
            owner.post(form.path, **new)
        else:
            owner.post("/accounts/login/", login="ann", password=PASSWORD)
            owner.post("/accounts/password/change/", oldpassword=PASSWORD, **new)
        with pytest.raises(ConnectionClosed) as closed:
            table.socket.recv(10)
    assert closed.value.rcvd.code == 4001
    assert left_open.get(game).status == 403
