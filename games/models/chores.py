from django.db import models

from games.models.games import Game
from games.models.players import Player


class Task(models.TextChoices):
    # On a finished game
    JUDGE = "judge"
    PACK = "pack"
    PAR = "par"
    REVIEW = "review"
    # On a player
    DEPART = "depart"
    RECOUNT = "recount"
    # On the site
    SETTLE = "settle"
    EVENT = "event"
    DAILY = "daily"
    STOCK = "stock"
    MINE = "mine"


GAME_TASKS = (Task.JUDGE, Task.PACK, Task.PAR, Task.REVIEW)


class Chore(models.Model):
    """Work that waits, on a game, a player or something named. The row goes once it is done."""

    task = models.CharField(max_length=8, choices=Task)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="chores", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    name = models.CharField(max_length=64, null=True)  # noqa: DJ001 (only nulls may repeat)
    due_at = models.DateTimeField(help_text="Put off while a process works on it.")
    claim = models.UUIDField(null=True, help_text="Of the work that is under way.")

    heir = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="Of a departing guest."
    )
    changes = models.JSONField(default=list, help_text="What games have done during a recount.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "task"], name="one_chore"),
            models.UniqueConstraint(fields=["player", "task"], name="one_chore_a_player"),
            models.UniqueConstraint(fields=["name", "task"], name="one_chore_a_name"),
        ]
        indexes = [models.Index(fields=["task", "due_at"], name="chores_due")]

    def __str__(self) -> str:
        if self.game_id:
            return f"{self.task} game {self.game_id}"
        return f"{self.task} {self.name or f'player {self.player_id}'}"
