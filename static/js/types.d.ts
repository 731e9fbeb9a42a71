// What the modules share. Only the type checker reads this file.

// From Django's JavaScript catalogue, which every page loads first.
declare function gettext(message: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function pgettext(context: string, message: string): string;

/** One game's own shapes, which shared code passes along unread. */
// biome-ignore lint/suspicious/noExplicitAny: each board module narrows it
type Opaque = any;

/** A position to draw. */
interface Picture {
  view: Opaque;
  notes: Opaque;
  secrets?: Opaque;
  /** In training. */
  open?: Opaque;
  /** In a lesson. */
  marks?: Opaque;
  /** At a table. */
  paused?: boolean;
  /** A card table's own, when it has drawn moves that `view` doesn't have yet. */
  piles?: Opaque;
}

interface BoardMessage extends Picture {
  type: "board";
  ack?: string;
  version: number;
  reached?: number;
  legal: string[];
  click: Record<string, string>;
  score: number;
  moves: number;
  seconds: number;
  playing_seconds: number;
  started: boolean;
  status: "playing" | "won" | "lost";
  assisted: boolean;
  paused: boolean;
  practice: boolean;
  seconds_left: number | null;
  stuck: boolean;
  can_undo: boolean;
  can_redo: boolean;
  auto: string[];
  training?: {
    undos: number;
    why: Record<string, string> | null;
    missed: boolean;
    rating: number;
    streak: number;
  };
}

interface HintMessage {
  type: "hint";
  ack: string;
  version: number;
  move: string | null;
  reason: string;
  /** Every move of the plan that `move` begins. */
  plan?: string[];
  /** The table after each of them, with no new card shown. */
  pictures?: Picture[];
}

interface VerdictMessage {
  type: "verdict";
  ack: string;
  version: number;
  verdict: "solvable" | "impossible" | "unknown";
  undos: number | null;
  lost_from_start: boolean;
}

interface RefusedMessage {
  type: "refused";
  ack: string | null;
  code: string;
  message: string;
  version?: number;
  board?: BoardMessage;
}

type Reply = BoardMessage | HintMessage | VerdictMessage | RefusedMessage;

interface RaceSeat {
  seat: number;
  name: string;
  you: boolean;
  bot: boolean;
  host: boolean;
  away: boolean;
  left: boolean;
  status: "playing" | "won" | "lost";
  home: number;
  hidden: number;
  moves: number;
  seconds: number | null;
  wins: number;
  /** In an event, whose track leaves most racers out. */
  rank?: number;
}

interface RaceMessage {
  status: "waiting" | "counting" | "running" | "between" | "over";
  rated: boolean;
  now: string;
  starts_at: string | null;
  ends_at: string | null;
  game: string | null;
  seats: RaceSeat[];
  rematch: { waiting: string[] } | null;
}

interface EventMessage extends RaceMessage {
  title: string;
  pace: "live" | "daily" | "weekly";
  round: number;
  read_at: number;
  you: number | null;
  may_start: boolean;
  opening?: BoardMessage | null;
}

interface EventTables {
  html: string;
  read_at: number;
}

interface RaceFrame extends Picture {
  seconds: number;
  home: number;
  hidden: number;
}

interface ActionMessage {
  id: string;
  version: number;
  action: string;
  ask?: string;
  safe?: boolean;
}

/** What the player did: named an action, or clicked a piece whose move the server will name. */
interface Intent {
  action?: string;
  piece?: string;
  /** "never" if its button already said what it costs. */
  ask?: string;
}

interface Frame extends Picture {
  action: string;
  score: number;
  version?: number;
  auto?: boolean;
  seconds?: number;
  moves?: number;
  /** The move's number, as the table counts moves. */
  number?: number;
  asked?: { action: string; answer: string }[];
}

interface ShowOptions {
  legal?: string[];
  click?: Record<string, string>;
  /** Replies are still to come, so `legal` may be out of date. */
  unsure?: boolean;
  auto?: string[];
}

/** How a board tells its page what the player does. Without one, the board is only shown. */
interface BoardInput {
  /** Resolves to whether each was played. */
  play(...intents: Intent[]): Promise<boolean[]>;
}

type Material = "cards" | "marbles";

type WayOut = "undo" | "restart" | "resign" | "review" | "newGame";

/** Each gives a template, in the right plural, with a `count` to fill. */
type Counts = Record<"undo" | "waiting" | "dropped" | "notPlayed", (count: number) => string>;

/** What `createBoard` returns, in every game's board.js. */
interface BoardWidget {
  /** Returns how long the motion lasts, in milliseconds. */
  show(picture: Picture, options?: ShowOptions): number;
  deal(): void;
  /** The picture after a move, as far as it can be told without the rules; else null. */
  predict(picture: Picture, confirmed: BoardMessage, move: string): Picture | null;
  hint(move: string | null): void;
  nudge(piece: string): void;
  /** Why a tap plays nothing, where the board alone doesn't show it. */
  whyNoMove?(piece: string): string | null;
  /** The preference that sends safe cards up, if it isn't `safe`. */
  safePreference?: string;
  /** Points at what stood in the way of a move that the rules refused. */
  refused?(move: string): void;
  /** The piece that a move takes, to nudge if a lesson turns the move down. */
  pieceOf?(move: string): string;
  /** The elements that show a piece. */
  find(piece: string): HTMLElement[];
  celebrate(): void;
  /** A move in words, given the position before it. */
  name(move: string, before: Picture): string;
  /** What a move did, in words. */
  describe(move: string, before: Picture, after: Picture): string;
  read(picture: Picture): string;
  material: Material;
  /** A sentence from the server, in the notation that the player prefers. */
  reword?(sentence: string): string;
  /** Calls back whenever `name` begins to give other names. */
  onRenaming?(redraw: () => void): void;
  counts?: Counts;
  stuckNotice: string;
  /** What a player who is stuck is offered. */
  waysOut: WayOut[];
  /** The moves that have a key of their own. */
  keys: Record<string, string>;
}
