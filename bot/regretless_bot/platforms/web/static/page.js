// Every page works without this. It sends forms without a reload, tries again when the
// connection drops, and fetches the page afresh when the vote moves on. It holds no words.

const DOUBLE_TAP_MS = 450;
const GLANCE_MS = 250; // Nobody means to tap what has been in sight for less.
const LONG_PRESS_MS = 1000;
const BUSY_MS = 5000; // After someone last typed or dragged, their page is left alone for this long.
const REFRESH_MS = 1000; // At the least, from one to the next.
const SILENCE_MS = 50000; // More than two of the stream's heartbeats.
const PASSING = [429, 502, 503, 504];

export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const main = () => one("main");
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const speak = (text) => (one("#spoken").textContent = text);

// Requests go one at a time, so that an older page never replaces a newer one.
let queue = Promise.resolve();
const enqueue = (job) => (queue = queue.then(job).catch(() => location.reload()));

// Sending twice is safe: a repeat gets the first answer.
async function insist(options) {
  const offline = one("#offline");
  for (let wait = 500; ; wait = Math.min(2 * wait, 4000)) {
    let trouble = offline.dataset.text;
    try {
      const response = await fetch(location.pathname + location.search, {
        ...options,
        headers: { "X-Page": "1" },
        signal: options.body instanceof FormData ? null : AbortSignal.timeout?.(75000), // Pictures take long.
      });
      const next = new DOMParser().parseFromString(await response.text(), "text/html");
      if (!PASSING.includes(response.status)) {
        offline.textContent = "";
        await equip(next);
        await lifted;
        const ok = response.ok && !response.headers.has("X-Refused");
        return { ok, goTo: response.headers.get("X-Go-To"), next };
      }
      // Our own notice names the cause. A proxy's page does not.
      trouble = one("main [data-focus] + p", next)?.textContent ?? trouble;
    } catch {}
    if (offline.textContent !== trouble) offline.textContent = trouble;
    await pause(wait);
  }
}

// A button that is replaced while it is held down loses its click.
let lifted;
document.addEventListener("pointerdown", () => {
  lifted = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(resolve, 30), { once: true });
    setTimeout(resolve, LONG_PRESS_MS);
  });
});

// The next page may use styles and scripts that this one has not loaded.
function equip(next) {
  const sourceOf = (each) => each.getAttribute("href") ?? each.getAttribute("src");
  const assets = (root) => all("link[rel=stylesheet], script", root.head);
  const had = assets(document).map(sourceOf);
  const load = (wanted) =>
    new Promise((resolve) => {
      const fresh = document.createElement(wanted.tagName);
      for (const { name, value } of wanted.attributes) fresh.setAttribute(name, value);
      fresh.onload = resolve;
      fresh.onerror = () => resolve(fresh.remove());
      document.head.append(fresh);
    });
  return Promise.all(assets(next).filter((each) => !had.includes(sourceOf(each))).map(load));
}

const nameOf = (each) => [each.tagName, each.value, each.dataset.copy, each.textContent].join();

function show(next, { isOwnDoing }) {
  const before = main();
  const focused = document.activeElement;
  const heading = one("[data-focus]", before)?.textContent;
  const opened = all("details[open]", before).map((each) => each.id);
  const [was, is] = [before, next].map((root) => one("[data-kept]", root));
  const top = one("[data-steady]")?.getBoundingClientRect().top;
  if (was && was.dataset.kept === is?.dataset.kept) is.replaceWith(was);
  if (!isOwnDoing) tellOfOtherDevice(one(".ballot", before), one(".ballot", next));
  before.replaceWith(one("main", next));
  document.title = next.title;
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  enhance();
  const target = one(".reply[data-focus]") ?? one("[data-focus]");
  const isNews = isOwnDoing || target?.textContent !== heading;
  const isTwin = (each) => !isNews && nameOf(each) === nameOf(focused);
  const same = document.getElementById(focused.id) ?? all("a, button, summary, h1, h2", main()).find(isTwin);
  const reply = one(".reply");
  const list = top !== undefined && one("[data-steady]");
  if (list) {
    same?.focus({ preventScroll: true });
    hold(list, top);
  } else if (same && !one(".reply[data-focus], .review")) {
    same.focus({ preventScroll: true });
    if (isOwnDoing) reply?.scrollIntoView({ block: "nearest" });
  } else if (isNews) {
    (target ?? reply)?.focus({ preventScroll: true });
    // A question's toolbar stays where it is, unless that has left the question out of sight.
    const above = one(".ballot")?.getBoundingClientRect().top;
    if (above === undefined) scrollTo(0, 0);
    else if (above < 0) scrollBy(0, above);
  }
  speak(all(".reply:not(:focus)").map((each) => each.innerText).join(" "));
  listen();
}

// The next question looks much like the last, so a tap meant for that one would land on it.
function tellOfOtherDevice(was, is) {
  if (!was || !is || was.dataset.steps === is.dataset.steps) return;
  const reply = Object.assign(document.createElement("div"), { className: "reply", textContent: is.dataset.elsewhere });
  one(".status", is)?.append(reply);
}

// A list that is being marked stays under the finger, whatever has come or gone above it.
function hold(list, top) {
  const shift = () => list.getBoundingClientRect().top - top;
  const tall = (element, pixels) => (element.style.minHeight = `${pixels}px`);
  if (shift() > 0) tall(main(), scrollY + shift() + innerHeight); // Room to scroll into.
  scrollBy(0, shift());
  const gap = -shift();
  if (gap >= 1) tall(list.insertAdjacentElement("beforebegin", document.createElement("div")), gap);
}

// The second half of a double tap must not land on what has just appeared.
// A page's clock starts at the tap that led to it.
let restsUntil = Math.max(DOUBLE_TAP_MS, performance.now() + GLANCE_MS);
let isSending = false;
function rest() {
  const left = restsUntil - performance.now();
  for (const each of all("main form button")) {
    if (isSending || left > 0) each.setAttribute("aria-disabled", "true");
    else each.removeAttribute("aria-disabled");
  }
  if (left > 0) setTimeout(rest, left);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!button || form.method === "get") return;
  event.preventDefault();
  if (button.hasAttribute("aria-disabled")) return;
  // Marks do not change places, and can follow each other as fast as a finger moves.
  const isMark = button.matches("[data-steady] button");
  busyUntil = 0;
  const data = new FormData(form);
  data.append(button.name, button.value);
  if (data.has("once")) data.set("once", Math.random().toString(36)); // A page may send several.
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  if (isMark) button.focus({ preventScroll: true });
  else [isSending, restsUntil] = [true, performance.now() + DOUBLE_TAP_MS];
  rest();
  button.classList.add("sending");
  enqueue(async () => {
    const { ok, goTo, next } = await insist({ method: "POST", body });
    if (ok && !one(".review", next)) forget(form);
    if (goTo) return leave(goTo, one(".order", form) || button.matches(".danger"));
    if (!isMark) [isSending, restsUntil] = [false, Math.max(restsUntil, performance.now() + GLANCE_MS)];
    show(next, { isOwnDoing: true });
  });
});

// Nothing that waits in the queue may redraw this page, or send it elsewhere.
function leave(address, isForGood) {
  location[isForGood ? "replace" : "assign"](address);
  return new Promise(() => {});
}

// Live updates. A page that is out of sight does not listen, and so is not waited for.
let stream, silence, reported;
function listen(isAfresh) {
  const address = document.hidden ? null : main().dataset.live;
  if (stream && (isAfresh || !address)) {
    stream.close();
    stream = null;
  }
  if (stream || !address) return;
  const expect = (ms) => {
    clearTimeout(silence);
    silence = setTimeout(listen, ms, true);
  };
  expect(SILENCE_MS);
  stream = new EventSource(address);
  stream.onmessage = ({ data }) => {
    expect(SILENCE_MS);
    reported = data;
    catchUp();
  };
  stream.onerror = ({ target }) => {
    const wasRefused = target.readyState === EventSource.CLOSED;
    target.close();
    if (wasRefused) enqueue(refresh);
    expect((wasRefused ? 5000 : 1000) * (1 + Math.random()));
  };
}

// Redrawing would close a phone's keyboard or menu, or drop what is being dragged.
let busyUntil = 0, waiting;
for (const type of ["input", "pointerdown"]) {
  document.addEventListener(type, ({ target }) => {
    if (target.matches("input, textarea, select, .order *")) busyUntil = performance.now() + BUSY_MS;
  });
}

function catchUp() {
  enqueue(async () => {
    clearTimeout(waiting);
    if (!main().dataset.live || reported === main().dataset.state) return; // A notice stays.
    const wait = busyUntil - performance.now();
    if (wait > 0) return (waiting = setTimeout(catchUp, wait));
    busyUntil = performance.now() + REFRESH_MS;
    await refresh();
  });
}

async function refresh() {
  const asked = reported; // News that comes while the page is on its way needs another.
  const { goTo, next } = await insist({});
  if (goTo) return leave(goTo, true);
  const [was, is] = [main().dataset, one("main", next).dataset];
  if (reported === asked) reported = is.state;
  if (was.state === is.state && was.zone === is.zone) return;
  // A tap that was meant for the old buttons must not land on new ones.
  const offered = (root) => all("main form button", root).map((each) => each.value).join();
  if (was.zone !== is.zone || offered(document) !== offered(next)) restsUntil = performance.now() + DOUBLE_TAP_MS;
  show(next, { isOwnDoing: false });
}

// What has been typed or ordered outlasts a reload, in this tab alone.
export function kept(change) {
  try {
    const found = JSON.parse(sessionStorage.getItem(location.pathname)) ?? {};
    if (change) sessionStorage.setItem(location.pathname, JSON.stringify((change(found), found)));
    return found;
  } catch {
    return {};
  }
}
const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const keyOf = (field) => (field.type === "checkbox" ? `${field.name}=${field.value}` : field.name);
const fieldsOf = (root) =>
  all("input[name], textarea, select", root).filter(
    (field) => !["hidden", "password", "file"].includes(field.type) && field.form?.method !== "get" && !field.name.startsWith("kept"),
  );

document.addEventListener("input", ({ target: field }) => {
  if (!fieldsOf(main()).includes(field)) return;
  kept((found) => (found[keyOf(field)] = field.type === "checkbox" ? field.checked : field.value));
});

function forget(form) {
  kept((found) => {
    for (const field of fieldsOf(form)) delete found[keyOf(field)];
    if (one(".order", form)) delete found.order;
  });
}

const enhancers = [];
function enhance() {
  const found = kept();
  for (const field of fieldsOf(main())) {
    const value = found[keyOf(field)];
    if (value === undefined) continue;
    if (isBox(field)) field.checked = field.type === "radio" ? field.value === value : value;
    else field.value = value;
  }
  for (const enhancer of enhancers) enhancer();
  rest();
}

/** For a page's own script: runs now, and again whenever the page has been drawn afresh. */
export function onShown(enhancer) {
  enhancers.push(enhancer);
  enhancer();
}

// The server draws times by this clock, once it knows it.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
document.cookie = `zone=${zone.replaceAll("/", ":")}; path=/; max-age=31536000; samesite=lax`;
if (main().dataset.zone && main().dataset.zone !== zone) enqueue(refresh);

document.addEventListener("visibilitychange", () => listen());
addEventListener("online", () => listen(true));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
enhance();
listen();
