// Signing in, and switching user.

import { send } from "./api.js";
import { helpLines } from "./chat/help.js";
import { knownLines } from "./chat/safety.js";
import { button, dialog, field, form, hint } from "./controls.js";
import { el, startAfresh } from "./dom.js";
import { forgetIdentity, identity, keepIdentity, tokenUser } from "./identity.js";
import { discardKept } from "./kept.js";

const userInput = (value) => el("input", { name: "user", value, autocapitalize: "none", spellcheck: "false" });

async function check(who) {
  if (!who.user) throw new Error("Enter a user id, such as your first name.");
  await send("GET", `api/state?user_id=${encodeURIComponent(who.user)}`, undefined, who);
  if (who.user !== identity().user) discardKept();
  keepIdentity(who);
}

/** Ask for a key or a token. The page is hidden meanwhile, and kept, draft and all, only for the same person. */
export function signIn(problem, onSignedIn) {
  if (document.querySelector("dialog.sign-in")) return;
  const before = identity();
  const userField = field("User id", userInput(before.user), "Whose conversations to open with the operator’s key.");
  const oninput = ({ target }) => (userField.hidden = tokenUser(target.value.trim()) !== null);
  const secret = el("input", { name: "secret", type: "password", required: true, autocomplete: "off", oninput });
  let isSignedIn = false;

  const node = dialog("Welcome to Heartkeep", (close) => {
    async function work(values) {
      const credential = values.secret.trim();
      const named = tokenUser(credential);
      await check({ user: named ?? values.user.trim(), credential, token: named !== null });
      if (identity().user !== before.user) return startAfresh();
      isSignedIn = true;
      close();
      onSignedIn();
    }
    return [
      form({ submit: "Sign in", work },
        hint(before.credential ? problem.message : "Sign in to go on. This tab remembers you until you close it."),
        field("User token or operator’s key", secret),
        userField),
      helpLines(knownLines(), "If you need someone now"),
    ];
  });
  node.classList.add("sign-in");
  node.addEventListener("close", () => isSignedIn || signIn(problem, onSignedIn));
}

export function showAccount() {
  const who = identity();
  const signOut = () => {
    discardKept();
    forgetIdentity();
    startAfresh();
  };
  const work = async ({ user }) => {
    await check({ ...who, user: user.trim() });
    startAfresh();
  };
  dialog(`You are ${who.user}`, (close) => [
    who.token
      ? button("Close", close)
      : form({ submit: "Switch user", work, cancel: close },
          field("User id", userInput(who.user), "Each user has their own conversations and memories.")),
    who.credential && button("Sign out", signOut),
  ]);
}
