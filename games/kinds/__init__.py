"""What the site knows of each game beyond its rules: its names and its leaderboards.

A kind also has its templates in `templates/<kind>/`, its board in `static/js/<kind>/board.js` and
its styles in `static/css/<kind>.css`.
"""

from games.kinds import klondike, pegs
from games.kinds.base import Kind

KINDS: dict[str, Kind] = {kind.id: kind for kind in (klondike.KIND, pegs.KIND)}
