// What the daemon sends. Distances are in metres, and times in milliseconds of game time.

type Point = [number, number];

interface Summary {
  number: number;
  run?: number; // of the daemon, for a live encounter
  stage: string;
  policy: string;
  players: (string | null)[]; // null for a guest
  kinds: [string, number, number][]; // the first few of kindCount: type, count, and level or 0
  kindCount: number;
  enemyCount: number;
  attackers: number;
  inTurns: boolean;
  duration: number;
  recorded: boolean;
}

interface EncounterPage {
  encounters: Summary[];
  skip: number; // as asked, or that of the last page if there are too few
  run: number;
  matches: number;
  pageSize: number;
  figures: Record<string, number>;
}

interface GridMap {
  width: number;
  height: number;
  cell: number;
  origin: Point;
  cells: string; // a digit each: floor, wall, low cover or water
}

interface Load {
  used: number;
  capacity: number;
  stage?: number; // the stage's own capacity, which the changes bring to this one
  changes?: [cause: 'skill' | 'dda' | 'steering' | 'earlier' | 'heaviest' | 'draining', amount: number][];
}

// Each is 0 if the stage has none.
interface Limits {
  partyGrid: number;
  partyAttack: number;
  attackers: number; // on one player
  overload: number;
}

interface Actor {
  id: number;
  at: Point;
  radius: number;
  health: number;
  maxHealth: number;
}

interface Player extends Actor {
  name: string | null;
  facing: number;
  grid: Load;
  attack: Load;
  tempo: number; // 0 unless the fight is steered
  intensity: number;
  lingering: number; // the weight of the attacks that outlast their swings
  cooldowns: { attack: string; left: number }[];
  blockedSlots: number[]; // counted across the rings
}

interface Ally extends Actor {
  owner: number;
}

interface Swing {
  attack: string;
  since: number;
  length: number;
  skill: boolean;
  beneficiary?: number; // of a support attack; 0 if the game did not say
}

interface Cooldown {
  attack: string;
  left: number;
  length: number;
  barred?: string; // why it will not be used, whatever the time left
}

interface Turn {
  frame: number;
  rank: number; // among the frame's turns
  steps: number;
  blows: number;
  attacks: string[];
}

interface Enemy extends Actor {
  type: string;
  level: number;
  ranged: boolean;
  movement: 'walk' | 'fly' | 'static';
  stands: boolean;
  weight: number;
  role: number;
  why: string;
  since: number;
  target: number;
  place: Point | null;
  swing: Swing | null;
  cooldowns: Cooldown[];
  route: Point[];
  cover?: Point;
  enraged: boolean;
  asleep?: boolean;
  turn?: Turn | null; // its latest. `role` and `target` then follow from it, and `why` is its state
}

// For each of the last few minutes' seconds, oldest first.
interface Pacing {
  phases: string; // a digit each
  intensities: number[]; // the party's highest, in hundredths
  waves: number[]; // the indices of those in which one was proposed
}

interface SwingKind {
  attack: string;
  skill: boolean;
  support: boolean;
}

type RecordedSpan = [enemy: number, type: string, firstFrame: number, from: number, to: number, roleOrSwing: number | SwingKind];

// Why an encounter is not open.
type Absence = 'closed' | 'restarted' | 'unopened';

// What a window needs to ask for a live fight again.
interface Source {
  run: number;
  trace: string;
  played: number;
  map: number; // a stamp
}

interface Snapshot {
  frame: number;
  time: number;
  stage: string;
  policy: string;
  rings: { radius: number; slots: Point[] }[];
  players: Player[];
  allies: Ally[];
  enemies: Enemy[];
  limits?: Limits;
  turnBased?: boolean;
  resumed?: boolean;
  source?: Source;
  pacing?: Pacing; // of a continuous encounter
  map?: GridMap; // sent only when it changes
  spans?: RecordedSpan[]; // of a recording, for the timeline; sent with the first frame of a run
  differs?: boolean; // today's engine gave other orders than the recorded ones, which are shown
}

interface PlayerPage {
  players: { name: string; fights: number; pinned: boolean; skill: number }[];
  next: string | null;
}

interface LoggedFight {
  number: number;
  at: number; // Unix time
  outcome: string;
  enemies: string;
  party: number;
  difficulty: number;
  predicted: number;
  baseline: number;
}

interface MatrixCell {
  estimate: number;
  baseline: number;
}

interface Matrix {
  parties: number[];
  rows: { enemies: string; strength: number; cells: MatrixCell[] }[];
}

interface Dossier {
  fights: number;
  pinned: boolean;
  skill: number;
  learner: string;
  history: LoggedFight[];
  matrix: Matrix;
}

interface Folder {
  files: { name: string; bytes: number; modified: number }[];
  total: number;
}

interface RecordedEncounter extends Summary {
  frames: number;
  start: number;
  end: number;
  differences: number;
  firstDifference: number; // counted from 0
}

interface Progress {
  progress: number; // the share of the file that has been replayed
}

interface Survey {
  stamp: string; // changes whenever the file does
  id: number; // of the file, on its disk
  bytes: number;
  release: string; // that wrote it
  ownRelease: string;
  encounters: RecordedEncounter[];
  total: number;
  difference: string | null;
  cut: string | null;
  fault: string | null; // why the rest cannot be read
}

// The page's own.

interface Shape {
  tag: string;
  attributes: Record<string, any>;
  children: (Shape | string)[];
}

type Content = Shape | string | number | false | null | undefined | Content[];

interface Visit {
  root: HTMLElement;
  query: URLSearchParams;
  signal: AbortSignal; // for when the user goes elsewhere
}
