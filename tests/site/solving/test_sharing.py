"""Who gets the solver's threads when there are not enough."""

import threading

import pytest

from games import limits
from games.refusals import RequestError
from games.solving import Job, Owner, sharing
from games.solving.sharing import SharedThreads


@pytest.fixture
def threads():
    shared = SharedThreads(2)
    yield shared
    shared.cancel_all()


def ask(threads, name, address, work=lambda budget: "answered", patience=30):
    threads.add(job := Job(work, Owner(name, address), 60, patience))
    return job


def hog(threads, name, address):
    """A search that lasts until it is stopped."""
    started = threading.Event()

    def search(budget):
        started.set()
        while not budget.spent():
            threading.Event().wait(0.002)

    job = ask(threads, name, address, search)
    assert started.wait(30)
    return job


def test_an_address_with_every_thread_gives_one_up_at_once(threads):
    hogs = [hog(threads, name, "theirs") for name in "ab"]
    assert ask(threads, "c", "ours").wait() == "answered"
    (stopped,) = (job for job in hogs if job.has_given_way)
    with pytest.raises(RequestError, match="busy"):
        stopped.wait()


@pytest.mark.parametrize("addresses", [("one", "two", "three"), ("class",) * 3])
def test_a_first_solve_is_never_cut_but_a_heavy_user_gives_way(threads, addresses, monkeypatch):
    hog(threads, "a", addresses[0]), hog(threads, "b", addresses[1])
    with pytest.raises(RequestError, match="busy"):
        ask(threads, "c", addresses[2], patience=0.05).wait()
    monkeypatch.setattr(sharing, "LEAD_SECONDS", 0.01)
    assert ask(threads, "c", addresses[2]).wait() == "answered"


def test_a_whole_class_may_wait_and_another_address_goes_ahead_of_it(threads):
    first, _ = hog(threads, "a", "class"), hog(threads, "b", "elsewhere")
    served = []
    pupils = [
        ask(threads, f"pupil{number}", "class", lambda budget: served.append("pupil"))
        for number in range(limits.WAITING_JOBS_AN_ADDRESS)
    ]
    with pytest.raises(RequestError, match="busy"):
        ask(threads, "one more", "class")
    stranger = ask(threads, "c", "home", lambda budget: served.append("stranger"))
    first.budget.cancel()
    for job in (stranger, *pupils):
        job.wait()
    assert served == ["stranger"] + ["pupil"] * limits.WAITING_JOBS_AN_ADDRESS


def test_one_job_at_a_time_may_take_much_memory(threads):
    def claim(budget):
        assert [budget.claim_memory(size) for size in (10**6, 10**9)] == [True, False]
        return budget.share(1).claim_memory(10**8)

    def claim_then_watch_another(budget):
        assert claim(budget)
        with pytest.raises(RequestError, match="busy"):
            ask(threads, "b", "two", claim).wait()
        return claim(budget)

    assert ask(threads, "a", "one", claim_then_watch_another).wait()
    assert ask(threads, "b", "two", claim).wait()
