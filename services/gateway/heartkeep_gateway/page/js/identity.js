// Who is using this tab. It is kept in sessionStorage, so closing the tab signs them out.

const STORED = "heartkeep.identity";
const KEYLESS = { user: "default", credential: null, token: false };

export const identity = () => JSON.parse(sessionStorage.getItem(STORED)) ?? KEYLESS;
export const keepIdentity = (who) => sessionStorage.setItem(STORED, JSON.stringify(who));
export const forgetIdentity = () => sessionStorage.clear();

/** The user that a token names, or null for any other text. The server checks the signature. */
export function tokenUser(credential) {
  try {
    const claims = credential.split(".")[1].replaceAll("-", "+").replaceAll("_", "/");
    return JSON.parse(atob(claims)).sub ?? null;
  } catch {
    return null;
  }
}
