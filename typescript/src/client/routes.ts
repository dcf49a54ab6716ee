/** What each route takes and gives, read off the types that are generated from the OpenAPI document. */

import type { FetchResponse, RequestBodyOption, ParamsOption, HeadersOptions } from "openapi-fetch";

import type { components, paths } from "../generated/api.js";

export type Schemas = components["schemas"];
export type Briefing = Schemas["Briefing"];
export type Card = Schemas["Card"];
export type Character = Schemas["Character"];
export type CheckedReply = Schemas["CheckedReply"];
export type Event = Schemas["Event"];
export type PreparedTurn = Schemas["PreparedTurn"];
export type Resource = Schemas["Resource"];
export type Safety = Schemas["Safety"];
export type Turn = Schemas["Turn"];

export type Method = "get" | "post" | "put" | "patch" | "delete";
export type Route<M extends Method> = { [P in keyof paths]: paths[P][M] extends object ? P : never }[keyof paths];

type Operation<M extends Method, P extends Route<M>> = Extract<paths[P][M], { parameters: object }>;

export type Answer<M extends Method, P extends Route<M>> = NonNullable<
  FetchResponse<Operation<M, P>, object, "application/json">["data"]
>;

export interface Abortable {
  signal?: AbortSignal | undefined;
}

type Init<M extends Method, P extends Route<M>> = ParamsOption<Operation<M, P>> &
  RequestBodyOption<Operation<M, P>> &
  Abortable & { headers?: HeadersOptions };

/** The last argument of a request, which can be left out if the route needs nothing. */
export type InitArgument<M extends Method, P extends Route<M>> =
  object extends Init<M, P> ? [init?: Init<M, P>] : [init: Init<M, P>];

/** A route's query parameters, as a method's options. */
export type Query<M extends Method, P extends Route<M>> =
  NonNullable<paths[P][M]> extends {
    parameters: { query?: infer Parameters };
  }
    ? NonNullable<Parameters> & Abortable
    : never;

/** A route's body, as a method's options. */
export type Body<M extends Method, P extends Route<M>> = NonNullable<RequestBodyOption<Operation<M, P>>["body"]> &
  Abortable;
