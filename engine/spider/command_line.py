"""What Spider adds to the command line."""

from engine.command_line import CommandLine
from engine.spider.formats import FORMATS

COMMAND_LINE = CommandLine(formats=FORMATS)
