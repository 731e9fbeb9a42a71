"""Every call from a lower feature to a higher one."""

from games.challenges import services as challenges
from games.history.games import race_of_game
from games.models import Origin
from games.play.callbacks import AFTER_END, ON_START
from games.races.services import ending
from games.training.services import attempts

ON_START[Origin.TRAINING] = attempts.begin
ON_START[Origin.CHALLENGE] = challenges.join

AFTER_END[Origin.RACE] = lambda game, now: ending.settle_if_due(race_of_game(game.pk), now)
AFTER_END[Origin.CHALLENGE] = lambda game, now: challenges.after_attempt(game)
