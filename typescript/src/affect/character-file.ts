/** A character file's YAML, read as the Python kernel reads it. */

import { isScalar, LineCounter, parseDocument, visit, type Document, type Tags } from "yaml";

import { validateCharacter, type Character } from "./character.js";
import { Invalid } from "./fields.js";

/** A character from the text of its file. Throws `Invalid`. */
export function parseCharacter(text: string): Character {
  const lineCounter = new LineCounter();
  const atLine = (offset: number, cause: string) => new Invalid(`line ${lineCounter.linePos(offset).line}: ${cause}`);
  const options = { lineCounter, customTags: withoutOneLetterBooleans, uniqueKeys: false, prettyErrors: false };
  const file = parseDocument(text, { version: "1.1", ...options });
  const [mistake] = [...file.errors, ...file.warnings];
  if (mistake) throw atLine(mistake.pos[0], mistake.message);
  if (file.contents === null) throw atLine(0, "the file is empty");
  checkKeys(file, atLine);
  return validateCharacter(contentOf(file));
}

/** To PyYAML, `y` and `n` are text. */
function withoutOneLetterBooleans(tags: Tags): Tags {
  return tags.map((tag) =>
    typeof tag === "object" && tag.tag.endsWith(":bool") && "test" in tag && tag.test
      ? { ...tag, test: new RegExp(`(?=..)${tag.test.source}`) }
      : tag,
  );
}

/** An object would turn any key into text, and keep only the last of two. */
function checkKeys(file: Document, atLine: (offset: number, cause: string) => Invalid): void {
  visit(file, {
    Map(_, { items, range }) {
      const seen = new Map<string, string>();
      for (const { key, value } of items) {
        if (isScalar(key) && key.source === "<<") continue;
        const offset = (isScalar(key) ? key.range : range)?.[0] ?? 0;
        if (!isScalar(key) || typeof key.value !== "string") throw atLine(offset, "a key is not text; quote it");
        const written = JSON.stringify(value);
        if ((seen.get(key.value) ?? written) !== written) throw atLine(offset, `${key.value} is given twice`);
        seen.set(key.value, written);
      }
    },
  });
}

function contentOf(file: Document): unknown {
  try {
    return file.toJS();
  } catch (cause) {
    throw new Invalid(`it is not valid YAML (${cause})`, { cause });
  }
}
