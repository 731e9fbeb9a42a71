"""What release 1.0 stored of held wins, pauses and deleted players comes under today's rules."""

from contextlib import closing

from benchmarks.server import Server
from tests.site.releases.make import install


def test_records_pauses_and_the_log_are_mended_by_the_upgrade(tmp_path):
    with closing(install("1.0", tmp_path)) as database:
        database.executescript(
            """
            UPDATE games_game SET standing = 'held' WHERE status = 'won';
            UPDATE games_step SET at = datetime('2020-01-01', (version * version) || ' seconds');
            INSERT INTO django_admin_log
                (object_id, object_repr, action_flag, change_message, content_type_id, user_id,
                 action_time)
            SELECT subject.id, subject.name, 2, 'Banned', kind.id, ann.id, '2020-01-01'
            FROM django_content_type kind, games_player ann,
                (SELECT 999 id, 'gone' name UNION SELECT id, username FROM games_player
                 WHERE username = 'ann') subject
            WHERE kind.model = 'player' AND ann.username = 'ann';
            """
        )

        def column(query):
            return {row[0] for row in database.execute(query)}

        assert column("SELECT best_seconds FROM games_totals WHERE won > 0") != {None}
        migration = Server(tmp_path).manage("migrate")
        assert migration.returncode == 0, migration.stderr
        assert column("SELECT best_seconds FROM games_totals WHERE won > 0") == {None}
        assert column("SELECT object_repr FROM django_admin_log") == {"ann", "deleted~999"}
        last_pause = "longest_pause - (2 * version - 1)"
        assert column(f"SELECT {last_pause} FROM games_game WHERE standing = 'held'") == {0}
