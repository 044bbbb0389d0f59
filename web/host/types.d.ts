// The parts of the API that only the host's page reads. openapi.yaml describes them.

import type { Entrant, Refusal } from "../contest/types.d.ts";

export interface Person {
  name: string;
  full_name: string | null;
  email: string | null;
  student_id: string | null;
  groups: string[];
  disabled: boolean;
}

export interface Group {
  name: string;
  players: number;
}

export interface KeyHolder {
  name: string;
  full_name: string | null;
  key: string;
}

export interface ImportedPerson {
  line: number;
  state: "new" | "unchanged" | "different";
  player: string | null;
  key: string | null;
  full_name: string | null;
  email: string | null;
  student_id: string | null;
  groups: string[];
  differences: { field: string; stored: string | null; listed: string }[];
  filled_in: string[];
  namesake: string | null;
}

export interface ImportReport {
  columns: Record<string, string | undefined>;
  encoding: string | null;
  accented_name: string | null;
  people: ImportedPerson[];
  skipped: { line: number; text: string }[];
  new: number;
  unchanged: number;
  different: number;
  updated: boolean;
  csv: string | null;
}

interface Grant {
  extra_attempts: number;
  closes_at: string | null;
}

export interface AttemptResult {
  attempt: number;
  played: number;
  wins: number;
  efficiency: number;
  late: boolean;
  counts: boolean;
}

export interface ListedEntrant extends Entrant, Person {
  can_play: boolean;
  pending: boolean;
  rank: number | null;
  grant: Grant | null;
  results: AttemptResult[];
}

export interface Allowance {
  player: string;
  full_name: string | null;
  attempts: number;
  attempts_left: number;
  closes_at: string | null;
  grant: Grant;
  can_play: boolean;
  refusal: Refusal | null;
  lacks: ("time" | "attempts")[];
  extended: boolean;
}

export interface FilledGradebook {
  file: string;
  column: string;
  added: boolean;
  converted: boolean;
  filled: number;
  left: { line: number; who: string; reason: string }[];
  missing: { name: string; full_name: string | null }[];
}

export interface Judges {
  languages: { name: string; version: string }[];
  judges: number;
}

export interface Submission {
  id: number;
  player: string;
  language: string;
  source?: string;
  submitted_at: string;
  state: "queued" | "judging" | "judged" | "rejected" | "failed";
  message: string | null;
  attempt: number | null;
  wins: number | null;
  efficiency: number | null;
  games: number;
  games_judged: number;
}
