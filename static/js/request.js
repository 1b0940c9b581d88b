// Requests to the site, as the signed-in person.
import { tr } from "./language.js";

export class Refusal extends Error {
  // `status` is 0 when the server was not reached. `fields` has a message for each invalid field.
  constructor(status, body) {
    const { detail, ...rest } = Array.isArray(body) ? { detail: body.join(" ") } : body;
    const words = (value) => (typeof value === "string" ? value : Object.values(value).map(words).join(" "));
    super(detail ?? words(rest));
    this.status = status;
    this.fields = Object.fromEntries(Object.entries(rest).map(([name, value]) => [name, words(value)]));
  }
}

function csrfToken() {
  // Signing in from another tab changes the cookie, but not this page.
  return document.cookie.match(/(?:^|; )reviewbench_csrf=([^;]+)/)?.[1] ?? "";
}

export async function request(method, url, body, signal) {
  const headers = { "X-CSRFToken": csrfToken() };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  let response, text;
  try {
    response = await fetch(url, { method, headers, body, signal });
    text = await response.text();
  } catch {
    throw new Refusal(0, { detail: tr("The server cannot be reached.") });
  }
  if (response.status === 401 || (response.redirected && new URL(response.url).pathname === "/login/")) {
    location.assign(`/login/?next=${encodeURIComponent(location.pathname + location.search)}`);
    throw new Refusal(401, { detail: tr("Sign in again to go on.") });
  }
  const json = response.headers.get("Content-Type")?.startsWith("application/json") && JSON.parse(text);
  if (!response.ok) throw new Refusal(response.status, json || { detail: tr("The server answered {status}.", { status: response.status }) });
  return json || text;
}
