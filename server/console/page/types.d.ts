// What the daemon sends. Distances are in metres, and times in milliseconds of game time.

type Point = [number, number];

interface Summary {
  number: number;
  stage: string;
  policy: string;
  players: (string | null)[]; // null for a guest
  kinds: [string, number, number][]; // the first few of kindCount: type, count, and level or 0
  kindCount: number;
  enemyCount: number;
  attackers: number;
  duration: number;
  recorded: boolean;
}

interface EncounterPage {
  encounters: Summary[];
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

interface Snapshot {
  frame: number;
  time: number;
  stage: string;
  policy: string;
  rings: { radius: number; slots: Point[] }[];
  players: Player[];
  allies: Ally[];
  enemies: Enemy[];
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
