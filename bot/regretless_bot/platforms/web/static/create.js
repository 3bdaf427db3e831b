// The form that sets up a vote: rows that grow, a pasted list that fills them, and a live preview.
import { all, kept, one, onShown } from "./page.js";

const QUIET_MS = 500; // After the last change, before the preview is fetched.

const rows = () => all("#rows > li");
const isEmpty = (row) => all("input", row).every((field) => !field.value);
const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

function addRow(number = Math.max(0, ...rows().map((row) => +row.dataset.number)) + 1) {
  if (rows().length >= +one("#rows").dataset.most) return null;
  const row = one("#row").content.firstElementChild.cloneNode(true);
  row.dataset.number = number;
  for (const each of all("[aria-label]", row)) {
    each.name = each.name.replace("#", number);
    each.setAttribute("aria-label", each.getAttribute("aria-label").replace("#", number));
  }
  for (const button of all("button", row)) button.hidden = false;
  one("#rows").append(row);
  return row;
}

const emptyRow = () => rows().find(isEmpty) ?? addRow();

function fill(field, value) {
  if (!field || !value) return;
  field.value = value.trim();
  changed(field);
}

// A list with a heading or other columns is left to the server, which reads more than this can.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text").trim();
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  if (!event.target.matches("#rows .option") || lines.length < 2) return;
  event.preventDefault();
  const room = +one("#rows").dataset.most - rows().filter((row) => !isEmpty(row)).length;
  if (lines.length > room || one("#rows .amount, #rows.parts") || text.includes("\t")) {
    one("#list").open = true;
    fill(one("#options"), `${one("#options").value}\n${text}`);
    return one("#options").focus();
  }
  for (const line of lines) {
    const [name, ...note] = line.replace(/^\s*[-*•]\s+/, "").split("|");
    const row = emptyRow();
    fill(one(".option", row), name);
    fill(one(".note", row), note.join("|"));
  }
});

function showPicture(field) {
  const row = field.closest("li");
  for (const old of all("img, .corner", row)) old.remove();
  const [file] = field.files;
  if (!file) return;
  const [image, reader] = [new Image(), new FileReader()];
  image.alt = "";
  reader.onload = () => (image.src = reader.result);
  reader.readAsDataURL(file);
  field.after(image);
  if (!one(".option", row).value) one(".option", row).focus();
}

document.addEventListener("change", ({ target: field }) => {
  if (field.matches("#rows [type=file]")) showPicture(field);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("#rows .remove");
  if (!button || event.detail > 1) return; // A double tap would take the next row too.
  const row = button.closest("li");
  kept((found) => all("input", row).forEach((field) => delete found[field.name]));
  one("button", row.nextElementSibling ?? addRow() ?? row.previousElementSibling).focus();
  row.remove();
  if (!isEmpty(rows().pop())) addRow();
  glanceSoon();
});

// Enter goes on to the next field. It must not open a vote that is half filled in.
document.addEventListener("keydown", (event) => {
  const { target: field, key, isComposing } = event;
  if (key !== "Enter" || isComposing || !field.matches(".create input:not([type=file])")) return;
  event.preventDefault();
  const stops = all("#title, #rows .option, #rows .amount, .parts .note");
  const follows = (each) => field.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING;
  stops.find(follows)?.focus();
});

document.addEventListener("input", ({ target: field }) => {
  if (field.closest("#rows") && !isEmpty(rows().pop())) addRow();
  if (field.closest(".create")) glanceSoon();
  // A value of one's own and a listed one take each other's place.
  const own = field.type === "radio" && one(`[name="own-${field.name}"]`);
  if (own) kept((found) => (found[own.name] = own.value = ""));
  if (field.name?.startsWith("own-")) {
    for (const listed of all(`[name="${field.name.slice(4)}"]`)) listed.checked = !field.value && !listed.value;
    kept((found) => delete found[field.name.slice(4)]);
  }
});

let timer, latest;
function glanceSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => glance().catch(() => {}), QUIET_MS); // The form works without it.
}

async function glance() {
  const body = new FormData(one(".create form"));
  for (const name of [...body.keys()]) if (/^(picture|roll|names$|kept-)/.test(name)) body.delete(name);
  body.append("do", "glance");
  const asked = (latest = fetch(location.pathname, { method: "POST", body }));
  const response = await asked;
  const next = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok || asked !== latest) return;
  // Pictures are not sent for this, so they are copied from their rows.
  const named = rows().filter((row) => one(".option", row)?.value.trim());
  const shown = all("li", next);
  for (const [place, row] of named.length === shown.length ? named.entries() : []) {
    if (one("img", row)) shown[place].prepend(one("img", row).cloneNode());
  }
  // Whoever has left their field behind is heading for the button, which must stay where it is.
  const button = one(".ending .main");
  const top = button && isInSight(button) && !isEditing() ? button.getBoundingClientRect().top : null;
  one("#preview > div").replaceWith(next.body.firstElementChild);
  if (top !== null) scrollBy(0, button.getBoundingClientRect().top - top);
}

function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

const isEditing = () => document.activeElement.matches("input, textarea, select") && isInSight(document.activeElement);

onShown(() => {
  if (!one(".create")) return;
  // After a reload, the rows that this script had added come back.
  for (const [name, value] of Object.entries(kept())) {
    const number = name.match(/^(?:option|note|amount|slot)-(\d+)$/)?.[1];
    if (!number || !value) continue;
    if (!one(`[name="${name}"]`)) addRow(number);
    for (const field of all(`[name="${name}"]`)) field.value = value;
  }
  if (one("#rows") && !isEmpty(rows().pop())) addRow();
  for (const fold of all(".create details")) {
    if (all("textarea, [type=datetime-local]", fold).some((field) => field.value) || one("input:checked", fold)) fold.open = true;
  }
  for (const each of all("#rows .remove")) each.hidden = false;
  for (const each of all(".unscripted")) each.hidden = true;
  one("#preview").hidden = Boolean(one(".review"));
  const tab = one(".others [aria-current]");
  tab.parentNode.scrollLeft = tab.offsetLeft - 48;
  if (one("#title").value) glanceSoon();
});
