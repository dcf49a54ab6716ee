// Crisis lines that can be tapped.

import { el } from "../dom.js";

const SITE = String.raw`(?:https://)?(?:[a-z0-9-]{1,63}\.){1,4}[a-z]{2,24}(?:/[\w/-]*)?`;
const phone = (digits) => String.raw`\+?\d(?:[ -]?\d){${digits - 1},14}`;
const IN_CONTACT = new RegExp(`(${SITE}|${phone(2)})`, "i");
// In a sentence, two digits are more likely to be "24 hours" than a number to ring.
const IN_SENTENCE = new RegExp(`(${SITE}|${phone(3)})`);

function link(contact) {
  if (!/[a-z]/i.test(contact)) return el("a", { href: `tel:${contact.replace(/[ -]/g, "")}` }, contact);
  const href = `https://${contact.replace(/^https:\/\//i, "")}`;
  return el("a", { href, target: "_blank", rel: "noopener noreferrer" }, contact);
}

const linked = (text, pattern) => text.split(pattern).map((part, index) => (index % 2 ? link(part) : part));

export const withLinks = (sentence) => linked(sentence, IN_SENTENCE);

export const contacts = (resources) =>
  el("ul.contacts", {}, resources.map(({ name, contact }) =>
    el("li", {}, el("span", {}, name), el("span", {}, linked(contact, IN_CONTACT)))));

export const helpLines = (resources, title = "People you can reach right now") =>
  el("div.help", { role: "group", "aria-label": "Crisis lines" }, el("strong", {}, title), contacts(resources));
