from django.db import models

from games.models.players import Player
from games.models.texts import Nickname


class Friend(models.Model):
    """Someone whom a player has met in a race or a challenge, and the score between them.

    Each of the two has a row of their own.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="friends", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    ahead = models.PositiveIntegerField(default=0, help_text="How often the player came ahead.")
    behind = models.PositiveIntegerField(default=0)
    level = models.PositiveIntegerField(default=0)
    met_at = models.DateTimeField(help_text="The last time, which the next three describe.")
    kind = models.CharField(max_length=16)
    mode = models.CharField(max_length=40)
    number = models.PositiveSmallIntegerField(help_text="The other's, as in “Player 2”.")
    nickname = models.ForeignKey(
        Nickname, models.SET_NULL, null=True, related_name="+", help_text="The last one seen."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_friend")]
        indexes = [models.Index(fields=["player", "-met_at"], name="latest_friends")]

    def __str__(self) -> str:
        return f"friend {self.pk}"
