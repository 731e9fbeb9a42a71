"""What Klondike adds to the command line."""

from engine.command_line import CommandLine, Option
from engine.klondike.deal import DRAWS
from engine.klondike.formats import FORMATS

COMMAND_LINE = CommandLine(
    formats=FORMATS, options=(Option("draw", DRAWS, "the draw of deals that don't state one"),)
)
