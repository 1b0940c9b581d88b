// A field with data-keep="NAME" keeps its text in this tab, through a reload or a sign-in, until it is sent.

const kept = (scope) => scope.querySelectorAll("[data-keep]");

export function restore(scope) {
  for (const field of kept(scope)) field.value = sessionStorage.getItem(field.dataset.keep) ?? field.defaultValue;
}

export function forget(scope) {
  for (const field of kept(scope)) sessionStorage.removeItem(field.dataset.keep);
}

document.addEventListener("input", ({ target }) => target.dataset.keep && sessionStorage.setItem(target.dataset.keep, target.value));
restore(document);
