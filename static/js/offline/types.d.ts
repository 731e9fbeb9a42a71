// What the offline modules share. Only the type checker reads this file.

/** What the site puts at the head of a service worker's script. */
declare const TOLD: Opaque;

interface SavedStep {
  /** Of the message that made it. */
  id: string;
  action: string;
  safe: boolean;
  /** In seconds since 1970. */
  at: number;
  /** That it led to, after any automatic moves. */
  version: number;
}

/** A game on this device. Later releases must still open it. */
interface SavedGame {
  id: string;
  /** The site's token for its player; empty if there was none yet. */
  owner: string;
  kind: string;
  variant: string;
  /** The revision that it was dealt with. */
  rules: number;
  setup: Opaque;
  steps: SavedStep[];
  assisted: boolean;
  paused: boolean;
  seconds: number;
  playing_seconds: number;
  /** When it was last open, in milliseconds. */
  opened: number;
  /** The last board, to show before the engine has started. */
  board: BoardMessage;
  /** The version of the app that made `board`. */
  app: string;
  /** Where the site has stored it. */
  url?: string;
  /** Why the site never will. Empty if it gave no reason. */
  refusal?: string;
  /** Why it has not yet. */
  delay?: string;
}

interface OfflineVariant {
  kind: string;
  title: string;
  options: Record<string, string>;
  rules: number;
  setup: Opaque | null;
  isStocked: boolean;
}

interface AboutApp {
  version: string;
  archive: string;
  pyodide: string;
  variants: Record<string, OfflineVariant>;
}
