// While the server is out of reach the page says so, and it goes on by itself when the server is back.

const banner = document.getElementById("offline");
const PROBE_MS = 3000;

let timer, resume;

// A proxy answers with these for a server that is down.
export const unreachable = (refusal) => [0, 502, 503, 504].includes(refusal.status);

async function probe() {
  const reply = await fetch(banner.dataset.probe, { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).catch(() => {});
  if (banner.hidden || !reply?.ok) return;
  reached();
  resume();
}

export function lost(then) {
  resume = then;
  banner.hidden = false;
  timer ??= setInterval(probe, PROBE_MS);
}

export function reached() {
  banner.hidden = true;
  timer = clearInterval(timer);
}

addEventListener("online", () => banner.hidden || probe());
