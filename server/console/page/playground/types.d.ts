// The playground's shapes. Lengths are in metres.

declare namespace Play {
  type Client = import('../../../../client-sdk/javascript/src/types.js').Client;
  type Encounter = import('../../../../client-sdk/javascript/src/types.js').Encounter;
  type Order = import('../../../../client-sdk/javascript/src/types.js').Order;
  type Attack = import('../../../../client-sdk/javascript/src/types.js').Attack;
  type Wish = import('../../../../client-sdk/javascript/src/types.js').Wish;
  type Group = import('../../../../client-sdk/javascript/src/types.js').Group;
  type Ground = import('./ground.js').Ground;
  type Fight = import('./fight.js').Fight;

  // ---- From game_data.c ----

  interface Rules {
    digest: string;
    hasSdk: boolean;
    types: EnemyType[];
    stages: Stage[];
    policies: string[];
    targets: { name: string; difficulty: number }[];
    maps: string[];
  }

  interface EnemyType {
    name: string;
    family: string;
    isRanged: boolean;
    /** False for a squad's unit, if there are other enemies. */
    isUsual: boolean;
    decidesForItself: boolean;
    health: number;
    radius: number;
    /** 0 if the rulebook does not say. */
    speed: number;
    movement: 'walk' | 'fly' | 'static';
    gridWeight: number;
    level: number;
    perLevel: { health: number; damage: number };
    /** Heaviest first. */
    attacks: TypeAttack[];
  }

  interface TypeAttack {
    name: string;
    aimsAtFoe: boolean;
    damage: number;
    reach: number;
    minReach: number;
    cooldownMs: number;
    aboveHealth: number;
    belowHealth: number;
  }

  interface Stage {
    name: string;
    policy: string;
    gridCapacity: number;
    meleeRing: number;
    rangedRing: number;
    bufferRing: number;
    policiesWithRealWidths: string[];
  }

  interface GameMap {
    width: number;
    height: number;
    cell: number;
    origin: [number, number];
    /** A digit for each. */
    cells: string;
    landmarks: Landmark[];
  }

  /** A box of cells, with all four sides inside it. */
  interface Box {
    left: number;
    top: number;
    right: number;
    bottom: number;
  }

  interface Landmark extends Box {
    kind: 'door' | 'start' | 'spawn';
  }

  // ---- Choosing a fight ----

  type Choices = Record<'difficulty' | 'group' | 'stage' | 'map' | 'policy' | 'health' | 'damage' | 'seed', string>;

  interface Recruit {
    type: EnemyType;
    /** 0 for its type's own. */
    level: number;
  }

  interface Setup {
    recruits: Recruit[];
    /** For a generated group. */
    generated: Group | null;
    stage: Stage;
    policy: string;
    mapName: string;
    map: GameMap | null;
    health: number;
    damage: number;
    seed: number;
  }

  // ---- Fighting it. Times are in game milliseconds. ----

  interface Point {
    x: number;
    y: number;
  }

  interface Body extends Point {
    id: number;
    radius: number;
    health: number;
    maxHealth: number;
    hurtAt: number;
  }

  interface Hero extends Body {
    facing: Point;
    struckAt: number;
    dodgedAt: number;
    dodgeHeading: Point;
  }

  interface Enemy extends Body, Recruit {
    /** What its level multiplies its damage by. */
    strength: number;
    order: Order | null;
    swing: Swing | null;
    nextBrawlAt: number;
  }

  interface Swing {
    attack: Attack;
    target: Body;
    damage: number;
    isShot: boolean;
    beganAt: number;
    landsAt: number;
    hasLanded: boolean;
  }

  interface World {
    setup: Setup;
    now: number;
    ground: Ground;
    hero: Hero;
    /** Those that stand. */
    enemies: Enemy[];
    marks: Mark[];
    figures: Figures;
    outcome: 'victory' | 'defeat' | null;
  }

  /** Something that has just happened, and is drawn for a moment. */
  interface Mark extends Point {
    kind: 'hurt' | 'struck' | 'healed' | 'missed' | 'fell';
    text: string;
    at: number;
    /** -1, 0 or 1 */
    aside: number;
  }

  interface Figures {
    hits: number;
    dodged: number;
    mostAttackers: number;
  }

  interface Input {
    heading: Point;
    strike: boolean;
    dodge: boolean;
  }
}
