// Made by `.ci/check-page --write`, from the server's frames.py and messages.py.

export type Card = string;
export type Frame = State | Ended | Advice | Cost | Invited | Heard | Presets | Here | Door | Next | Refused | Restarting;
export type Message = Move | Hint | Undo | Rematch | React | Look | Join | SitIn | Pause | Leave | End | Concede | CallOff | Withdraw | Back | Start | Resume | Sit | SetLevel | ListPresets | Edit;
export type Status = "lobby" | "playing" | "over";
export type Seat = {
  name: string;
  side: number;
  computer: boolean;
  away: boolean;
  keptFor: string | null;
  guest: boolean;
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
export type SeatInHand = {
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
  places: Array<SeatInHand>;
  allies: Array<number>;
  trick: Array<Play>;
  winning: number | null;
  tricksDone: number;
  lastTrick: Trick | null;
  moves: number;
  told: Array<[number, string]>;
  outcome: Outcome | null;
  caller: string | null;
};
export type Side = {
  names: Array<string>;
  score: number;
};
export type Link = {
  label: string;
  href: string;
};
export type Result = {
  title: string;
  winners: Array<number>;
  won: boolean;
  sides: Array<Side>;
  note: string;
  ratings: Array<[string, number, number]>;
  links: Array<Link>;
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
export type Offer = "join" | "rules" | "start" | "invite" | "back" | "sit-in" | "pause" | "resume" | "leave" | "end" | "concede" | "call-off" | "withdraw" | "hint" | "undo" | "rematch";
export type Control = {
  label: string;
  terms: string;
  pressing: boolean;
};
export type PageNotice = {
  words: string;
  lasting: boolean;
};
export type Reaction = "Nice!" | "Well played" | "Thanks!" | "Sorry, partner" | "Hello!" | "Good game";
export type Level = "beginner" | "club" | "expert";
export type Chair = {
  host: boolean;
  level: Level | null;
  maySit: boolean;
};
export type Field = "preset" | "form" | "length" | "house" | "timer";
export type Item = {
  label: string;
  value: string;
  about: string;
  chosen: boolean;
};
export type Menu = {
  field: Field;
  title: string;
  items: Array<Item>;
  many: boolean;
};
export type Lobby = {
  rules: Array<[string, string]>;
  chairs: Array<Chair>;
  menus: Array<Menu>;
  levels: Array<Item>;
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
  notices: Array<PageNotice>;
  reactions: Array<Reaction>;
  lobby: Lobby | null;
  guest: boolean;
  links: Array<Link>;
  choices: Array<Choice>;
  restrictions: string;
  tip: string;
  whyNot: string;
  onlyCard: boolean;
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
export type Heard = {
  type: "heard";
  seat: number;
  words: string;
};
export type Presets = {
  type: "presets";
  menu: Menu;
};
export type Here = {
  type: "here";
};
export type Door = {
  type: "barred";
  title: string;
  advice: string;
  kind: "final" | "over" | "retry" | "switch" | "confirm" | "guest";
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
export type Rematch = {
  do: "rematch";
};
export type React = {
  do: "react";
  reaction: Reaction;
};
export type Look = {
  do: "look";
  looking: boolean;
};
export type Join = {
  do: "join";
};
export type SitIn = {
  do: "sit-in";
};
export type Pause = {
  do: "pause";
};
export type Leave = {
  do: "leave";
  lobby: boolean;
};
export type End = {
  do: "end";
};
export type Concede = {
  do: "concede";
};
export type CallOff = {
  do: "call-off";
};
export type Withdraw = {
  do: "withdraw";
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
export type Sit = {
  do: "sit";
  seat: number;
};
export type SetLevel = {
  do: "level";
  seat: number;
  level: Level;
};
export type ListPresets = {
  do: "presets";
};
export type Edit = {
  do: "edit";
  field: Field;
  values: Array<string>;
};
