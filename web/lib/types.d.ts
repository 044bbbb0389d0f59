// The parts of the API that several pages read. openapi.yaml describes them.

export type Direction = "UP" | "DOWN" | "LEFT" | "RIGHT";

export interface Position {
  row: number;
  col: number;
}

export interface Rules {
  mode: string;
  rows: number;
  cols: number;
  alarm: number | null;
  fuel: number;
  scan_radius: number;
  walls: string;
}

interface GameSummary {
  rules: Rules;
  status: string;
  reason: string | null;
  assisted: boolean;
  player: string | null;
  view: string[];
}

export interface State extends GameSummary {
  id?: string;
  watch_id: string;
  turn: number;
  position: Position;
  alarm_left: number | null;
  cells_left: number | null;
  deadline?: string;
  played?: Direction[];
  notes?: Note[];
  contest: { name: string; attempt: number; number: number; games: number } | null;
}

export interface Note {
  turn: number;
  text: string;
}

export interface GameRecord extends GameSummary {
  cause: string | null;
  start: Position;
  directions: Direction[];
  notes: Note[];
  alarm_started_at: number | null;
  maze: string[] | null;
  map: string | null;
  generator: string | null;
  seed: string | null;
  optimum: { moves: number; directions: Direction[] } | null;
}

export interface MapCheck {
  text: string;
  maze: string[];
  rules: Rules | null;
  optimum: GameRecord["optimum"];
  fuel_needed: number;
  unwinnable: string | null;
}

export interface MapReading {
  rows: string[];
  description: string;
  alarm: number | null;
  fuel: number | null;
  fuel_needed: number;
  assumptions: string[];
}

export interface Hint {
  directions: Direction[];
  target: Position;
  goal: string;
}

export interface Named {
  name: string;
  description: string;
}

export interface Player {
  name: string;
  games: number;
  wins: number;
  score: number | null;
  margin: number | null;
}

export interface RankedGame {
  watch_id: string;
  status: string;
  reason: string;
  moves: number;
  cost: number;
  par: number;
  finished_at: string;
}
