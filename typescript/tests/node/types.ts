/** Never run: the compiler holds an app's view of the package to these. */

import type { Card, Client, Event, Schemas } from "heartkeep";

export async function answersAreWhole(client: Client, card: Card, event: Event) {
  const turn = await client.chat("Hello");
  turn.stored satisfies boolean;
  turn.notice satisfies string | null;
  turn.safety.resources satisfies { name: string; contact: string }[];
  turn.state.recovery.phase satisfies "trough" | "recovery" | "consolidation" | "stable";
  (await client.beginTurn("Hello")).must_include satisfies string[];
  (await client.settings("sam")).quiet_hours.start satisfies string;
  (await client.importFile("")).memories satisfies number;
  (await client.request("get", "/api/status")) satisfies Schemas["Status"];
  (await client.request("post", "/api/chat", { body: { message: "Hello" } })).response satisfies string;
  event.version satisfies number;
  // @ts-expect-error It is sent only for a character's own card.
  card.character satisfies string | null;
  // @ts-expect-error The answer is not `any`.
  (await client.memories("sam")).items[0]?.txet;
}

export async function mistakesAreCaught(client: Client) {
  // @ts-expect-error
  await client.chat("Hello", { userId: "sam" });
  // @ts-expect-error
  await client.memories("sam", { kind: "dream" });
  // @ts-expect-error
  await client.feedback("turn", {});
  // @ts-expect-error
  await client.request("get", "/api/nowhere");
  // @ts-expect-error
  await client.request("delete", "/api/status");
  // @ts-expect-error
  await client.request("get", "/api/users/{user_id}/profile");
  // @ts-expect-error
  await client.request("post", "/api/perceive", { body: { texts: "Hello" } });
}
