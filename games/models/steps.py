from django.db import models

from games.models.games import Game


class Step(models.Model):
    """One accepted action and the position after it. Append-only; version 0 is the deal.

    The position at any depth of the current line is that of the latest step with that depth, so
    undo, redo and restart each read one row. A finished game's rows give way to a `Pack`, so read
    them with `selectors.steps.read_steps`.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="steps", db_index=False)
    version = models.PositiveIntegerField()
    depth = models.PositiveIntegerField()
    action = models.CharField(max_length=16)
    message_id = models.CharField(max_length=160, blank=True, help_text="As JSON.")
    automatic = models.BooleanField(default=False)
    at = models.DateTimeField()
    snapshot = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "version"], name="one_step")]
        indexes = [models.Index(fields=["game", "depth", "version"], name="line")]

    def __str__(self) -> str:
        return f"{self.version}: {self.action}"


class Pack(models.Model):
    """A finished game's steps, compressed together in place of their rows. See `packing`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="packs", db_index=False)
    first = models.PositiveIntegerField(help_text="The version that it starts from.")
    steps = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "first"], name="one_pack")]

    def __str__(self) -> str:
        return f"steps of game {self.game_id} from {self.first}"


class Advice(models.Model):
    """A hint or a check, kept against the version that it was asked on."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="advice", db_index=False)
    version = models.PositiveIntegerField()
    action = models.CharField(max_length=16)
    answer = models.CharField(max_length=16, blank=True, help_text="The move, or the verdict.")
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "version", "action"], name="one_advice")
        ]

    def __str__(self) -> str:
        return f"{self.version}: {self.action}"
