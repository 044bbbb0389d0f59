// The parts of the API that the contest pages read. openapi.yaml describes them.

export interface Contest {
  name: string;
  title: string;
  state: "upcoming" | "open" | "closed";
  entry: "play" | "code";
  games: number;
  attempts: number;
  opens_at: string;
  closes_at: string | null;
  game_time: string;
  bot_time?: string | null;
  languages?: string[] | null;
  mode: string;
  fuel: number | null;
  scan_radius: number;
  alarm_slack: number | null;
  walls: string;
  own_mazes: boolean;
  private: boolean;
  revealed: boolean;
  public_games: boolean;
  own_replays: boolean;
  groups?: string[];
  mazes?: string[];
  entrant?: Entrant;
}

export interface Refusal {
  code: string;
  kind?: string;
  cause: string;
}

export interface Entrant {
  name: string;
  may_enter: boolean;
  state: Contest["state"];
  attempt: number;
  played: number;
  attempts: number;
  attempts_left: number;
  closes_at: string | null;
  live: boolean;
  next: "start_game" | "resume_game" | "hand_in" | null;
  refusal: Refusal | null;
}

export interface ContestStanding {
  rank: number;
  name: string;
  attempt: number;
  played: number;
  wins: number;
  efficiency: number;
  margin: number | null;
}

export interface ContestGame {
  player: string;
  attempt: number;
  number: number;
  status: string;
  reason: string | null;
  moves: number;
  watch_id: string;
  maze: string | null;
}
