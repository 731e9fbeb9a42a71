from django.db import models

from games.models.games import Game


class Task(models.TextChoices):
    JUDGE = "judge"
    PACK = "pack"
    REVIEW = "review"


class Chore(models.Model):
    """Work that a finished game waits for. The row goes once it is done."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="chores", db_index=False)
    task = models.CharField(max_length=8, choices=Task)
    due_at = models.DateTimeField(help_text="Put off while a process works on it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "task"], name="one_chore")]
        indexes = [models.Index(fields=["task", "due_at"], name="chores_due")]

    def __str__(self) -> str:
        return f"{self.task} game {self.game_id}"
