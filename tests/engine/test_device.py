"""What only a device meets. `tests/browser/offline` compares the rest with the server."""

import pytest

from engine.play.device import Device


@pytest.fixture
def saved():
    game = {"id": "a", "kind": "pegs", "rules": 1, "setup": {"start": "63 53 44"}, "steps": []}
    return game | {"assisted": False, "paused": False, "seconds": 0, "playing_seconds": 0}


def send(device, saved, action, now=0, elapsed=0, is_saved=True):
    count = len(saved["steps"])
    message = {"id": f"{action}{count}", "version": count, "action": action}
    answer = device.answer(saved, message, now, elapsed)
    if is_saved:
        saved |= answer["changes"]
    return answer["reply"]


def test_a_step_that_could_not_be_saved_is_forgotten(saved):
    device = Device(most_steps=10)
    assert send(device, saved, "63/43", is_saved=False)["version"] == 1
    assert send(device, saved, "look")["version"] == 0


def test_at_the_limit_a_game_can_only_be_resigned(saved):
    device = Device(most_steps=1)
    send(device, saved, "63/43")
    assert "limit of 1 actions" in send(device, saved, "undo")["message"]
    assert send(device, saved, "resign")["status"] == "lost"


def test_playing_time_starts_at_the_first_move_and_leaves_out_pauses(saved):
    device = Device(most_steps=10)
    for now, action in ((100, "63/43"), (105, "pause"), (110, "resume"), (115, "43/45")):
        send(device, saved, action, now, elapsed=5)
    board = send(device, saved, "look", 500, elapsed=385)
    assert (board["status"], board["seconds"], board["playing_seconds"]) == ("won", 15, 10)


def test_rules_that_this_release_lacks_leave_the_game_untouched(saved):
    message = {"id": "m", "version": 0, "action": "look"}
    answer = Device(most_steps=10).answer(saved | {"rules": 99}, message, 0, 0)
    assert (answer["reply"]["type"], answer["changes"]) == ("refused", {})
