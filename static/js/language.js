// The reader's language. A page that is not in English carries the scripts' phrases.
const phrases = JSON.parse(document.getElementById("phrases")?.textContent ?? "{}");

export const tr = (message, values = {}) => (phrases[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => values[name]);
