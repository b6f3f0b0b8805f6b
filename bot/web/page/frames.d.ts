// Made by `.ci/check-page --write`, from the server's frames.py and messages.py.

export type Card = string;
export type Frame = State | Ended | Advice | Cost | Invited | Here | Door | Next | Refused | Restarting;
export type Message = Move | Hint | Undo | Back | Start | Resume | Rematch | Look;
export type Status = "lobby" | "playing" | "over";
export type Seat = {
  name: string;
  side: number;
  computer: boolean;
  away: boolean;
  keptFor: string | null;
};
export type Trump = {
  suit: string;
  name: string;
};
export type Bid = {
  label: string;
  tricks: number;
};
export type Under = {
  seat: number;
  cards: Array<string>;
};
export type Place = {
  held: number;
  open: Array<string> | null;
  tricks: number;
  said: string | null;
  out: boolean;
  alone: boolean;
};
export type Play = [number, string];
export type Trick = {
  plays: Array<Play>;
  winner: number;
  why: string;
};
export type Outcome = {
  hand: number;
  title: string;
  words: string;
  points: Array<number>;
};
export type Hand = {
  number: number;
  dealer: number;
  turn: number | null;
  trump: Trump | null;
  maker: number | null;
  bid: Bid | null;
  upCard: string | null;
  kitty: "up" | "down" | null;
  pickedUp: boolean;
  under: Under | null;
  places: Array<Place>;
  trick: Array<Play>;
  winning: number | null;
  tricksDone: number;
  lastTrick: Trick | null;
  moves: number;
  told: Array<[number, string]>;
  outcome: Outcome | null;
};
export type Side = {
  names: Array<string>;
  score: number;
};
export type Result = {
  title: string;
  winners: Array<number>;
  won: boolean;
  sides: Array<Side>;
  note: string;
  ratings: Array<[string, number, number]>;
};
export type Table = {
  id: number;
  decision: number;
  status: Status;
  title: string;
  rules: string;
  progress: string;
  seats: Array<Seat>;
  score: Array<number>;
  markers: boolean;
  gamePoint: Array<number>;
  stopped: boolean;
  timer: number;
  deadline: number | null;
  hand: Hand | null;
  result: Result | null;
};
export type Held = {
  card: string;
  role: string | null;
  trump: boolean;
};
export type Offer = "join" | "rules" | "start" | "back" | "sit-in" | "pause" | "resume" | "leave" | "end" | "concede" | "call-off" | "withdraw" | "hint" | "undo" | "rematch";
export type Control = {
  label: string;
  terms: string;
  pressing: boolean;
};
export type Notice = {
  words: string;
  lasting: boolean;
};
export type Choice = {
  move: string;
  label: string;
  note: string;
  row: "main" | "plain" | "risky";
  suit: string;
  cards: Array<string>;
};
export type You = {
  seat: number | null;
  cards: Array<Held>;
  headline: [string, string];
  offers: Partial<Record<Offer, Control>>;
  notices: Array<Notice>;
  choices: Array<Choice>;
  restrictions: string;
  tip: string;
  whyNot: string;
};
export type State = {
  type: "table";
  now: number;
  table: Table;
  you: You;
};
export type Ended = {
  type: "ended";
  result: Result;
  rematch: boolean;
};
export type Advice = {
  type: "hint";
  decision: number;
  move: string;
  title: string;
  words: string;
};
export type Cost = {
  type: "warning";
  decision: number;
};
export type Invited = {
  type: "invited";
  words: string;
};
export type Here = {
  type: "here";
};
export type Door = {
  type: "barred";
  title: string;
  advice: string;
  kind: "final" | "over" | "retry" | "switch";
};
export type Next = {
  type: "next";
  table: number;
  now: boolean;
};
export type Refused = {
  type: "refused";
  words: string;
};
export type Restarting = {
  type: "restarting";
};
export type Move = {
  do: "move";
  decision: number;
  move: string;
};
export type Hint = {
  do: "hint";
  decision: number;
  warned: boolean;
};
export type Undo = {
  do: "undo";
  decision: number;
};
export type Back = {
  do: "back";
};
export type Start = {
  do: "start";
};
export type Resume = {
  do: "resume";
};
export type Rematch = {
  do: "rematch";
};
export type Look = {
  do: "look";
  looking: boolean;
};
