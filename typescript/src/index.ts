export { Client } from "./client/client.js";
export type { Piece, Pieces, Prompt, TurnOptions } from "./client/client.js";
export { Problem, Unreachable } from "./client/problem.js";
export type { Answer, Method, Route, Schemas } from "./client/routes.js";
export type { ClientOptions, ServerEvent } from "./client/transport.js";
export type {
  Briefing,
  Card,
  Character,
  CheckedReply,
  Event,
  PreparedTurn,
  Resource,
  Safety,
  Turn,
} from "./client/routes.js";
