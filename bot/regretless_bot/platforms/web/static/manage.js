// Searching a roll as one types, and copying all its links. Both work as plain links without this.
import { sayDone, showButtons } from "./copy.js";
import { one, onShown, pause, speak } from "./page.js";

const TYPING_MS = 200;

onShown(() => one("#search button")?.setAttribute("hidden", ""));

let latest = 0;
async function search(form) {
  const turn = ++latest;
  await pause(TYPING_MS);
  if (turn !== latest) return;
  const query = `?${new URLSearchParams(new FormData(form))}`;
  const page = await (await fetch(query)).text();
  const found = one("#found", new DOMParser().parseFromString(page, "text/html"));
  if (turn !== latest || !found) return;
  history.replaceState(null, "", query);
  showButtons(found);
  one("#found").replaceWith(found);
  speak(one("#count")?.textContent ?? "");
}

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.id === "search") search(form).catch(() => (one("#search button").hidden = false));
});

document.addEventListener("click", async (event) => {
  const { target } = event;
  const done = target.dataset.copyAll;
  if (!done || !window.ClipboardItem) return;
  event.preventDefault();
  if (target.textContent === done) return;
  // Safari lets only the tap itself write, so the clipboard is handed a promise.
  const text = fetch(target.href).then(async (reply) => {
    if (!reply.ok) throw new Error();
    return new Blob([await reply.text()], { type: "text/plain" });
  });
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  } catch {
    return location.assign(target.href);
  }
  await sayDone(target, done);
});
