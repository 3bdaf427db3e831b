// Copying and sharing what a field holds. The buttons are hidden where this does not run.
import { all, onShown, pause, speak } from "./page.js";

export function showButtons(root) {
  for (const button of all("[data-copy]", root)) button.hidden = false;
  for (const button of all("[data-share]", root)) button.hidden = !navigator.share;
}

export async function sayDone(button, done) {
  const label = button.textContent;
  speak((button.textContent = done));
  await pause(2000);
  button.textContent = label;
}

onShown(() => showButtons(document));

document.addEventListener("click", async ({ target }) => {
  const { copy, share, done } = target.dataset;
  const field = document.getElementById(copy ?? share);
  if (target.matches("input[readonly]")) target.select();
  if (share) navigator.share({ title: document.title, url: field.value }).catch(() => {});
  if (!copy || target.textContent === done) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    if (!document.execCommand("copy")) return; // Without HTTPS there is only this way.
  }
  await sayDone(target, done);
});
