// A terminal chat that keeps its own model, with Heartkeep's memory and safety around it. See docs/typescript.md.
import { createInterface } from "node:readline";
import { Client, Problem } from "heartkeep";
import OpenAI from "openai";

const heartkeep = new Client();
const openai = new OpenAI();
const options = { user_id: "sam", persona: "A dry, patient lighthouse keeper." };

/** @param {import("heartkeep").Prompt} messages */
async function* write(messages) {
  const chunks = await openai.chat.completions.create({ model: "gpt-4o-mini", messages, stream: true });
  for await (const chunk of chunks) yield chunk.choices[0]?.delta.content;
}

/** @param {import("heartkeep").Resource[]} lines */
const showHelp = (lines) => lines.forEach(({ name, contact }) => console.log(`  ${name}: ${contact}`));

for await (const message of createInterface({ input: process.stdin })) {
  let shown = "";
  try {
    for await (const piece of heartkeep.streamWith(write, message, options)) {
      if (typeof piece === "string") {
        shown += piece;
        process.stdout.write(piece);
      } else {
        console.log(piece.response === shown ? "" : `\nCorrected: ${piece.response}`);
        if (piece.notice) console.log(`(${piece.notice})`);
        showHelp(piece.safety.resources);
      }
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    console.log(error.response ?? error.detail);
    showHelp(error.help ?? []);
  }
}
