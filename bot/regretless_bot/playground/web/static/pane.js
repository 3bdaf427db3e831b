// One chat: its messages, its command menu and the box for writing.

import { drawMessage, element } from "./message.js";

const MAX_FILE_BYTES = 20 * 2 ** 20;
const isPhoto = (file) => ["image/jpeg", "image/png", "image/webp"].includes(file.type);

export class Pane {
  #drawn = new Map();
  #commands = [];
  #menuOpen = false;
  #following = true;
  #lastKey = null;
  #readFrom = null;
  #pressedAfter = null;
  #sending = false;
  #replyTo = null;
  #files = [];

  constructor(name, app) {
    this.name = name;
    this.app = app;
    this.root = document.getElementById(name);
    this.root.append(document.getElementById("pane").content.cloneNode(true));
    this.list = this.find(".messages");
    this.box = this.find("textarea");
    this.actions = {
      ...app,
      press: (message, data) => {
        this.#pressedAfter = this.#lastKey;
        return app.press(message, data);
      },
      command: (text) => this.#command(text),
      reply: (message) => {
        this.#setReply(message);
        this.box.focus();
      },
    };
    this.#listen();
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  show(chat, title, subtitle) {
    this.find("h2").textContent = title;
    this.find("header p").textContent = subtitle;
    this.find(".start").hidden = !chat.needs_start;
    this.find("form").hidden = Boolean(chat.needs_start);
    if (JSON.stringify(chat.commands) !== JSON.stringify(this.#commands)) {
      this.#commands = chat.commands;
      this.#drawMenu();
    }
    this.#drawMessages(chat.messages);
  }

  offer(examples) {
    const chips = examples.map(([label, text]) =>
      element("button", { onclick: () => this.#write(text).focus() }, label),
    );
    const logos = element("button", { onclick: () => this.app.act("logos", {}) }, "Pictures");
    this.find(".examples").replaceChildren(element("span", {}, "Try"), ...chips, logos);
    this.find(".examples").hidden = !examples.length;
  }

  reset() {
    this.#write("");
    this.#setReply(null);
    this.#setFiles([]);
    this.#following = true;
  }

  #listen() {
    const picker = this.find("input");
    this.find("form").onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
    this.box.onkeydown = (event) => {
      // A touch keyboard has no Shift+Enter, so there Enter starts a new line.
      const sends = !event.shiftKey && !event.isComposing && matchMedia("(hover: hover)").matches;
      if (event.key === "Enter" && sends) {
        event.preventDefault();
        this.#send();
      }
    };
    this.box.oninput = () => this.#write(this.box.value);
    this.root.onkeydown = (event) => event.key === "Escape" && this.#drawMenu(false);
    this.list.onclick = () => this.#drawMenu(false);
    this.find(".menu").onclick = () => this.#drawMenu(!this.#menuOpen);
    this.find(".start").onclick = () => this.#command("/start");
    this.find(".attach").onclick = () => picker.click();
    this.find(".replying button").onclick = () => this.#setReply(null);
    this.find(".attached button").onclick = () => this.#setFiles([]);
    picker.onchange = () => {
      const files = [...picker.files];
      if (files.some((file) => file.size > MAX_FILE_BYTES)) this.app.toast("A bot can read files of up to 20 MB.");
      else if (files.length > 1 && !files.every(isPhoto)) this.app.toast("Only photos can be sent together.");
      else this.#setFiles(files);
      picker.value = "";
    };
    this.list.onscroll = () => {
      if (this.list.clientHeight) this.#following = this.list.scrollTop > this.#newsTop() - 60;
    };
    new ResizeObserver(() => this.#follow()).observe(this.list);
  }

  // Unchanged messages keep their nodes, so that an update never swallows a tap or a selection.
  #drawMessages(messages) {
    const before = this.#drawn;
    this.#drawn = new Map(
      messages.map((message) => {
        const content = JSON.stringify(message);
        return [content, before.get(content) ?? drawMessage(message, this.actions)];
      }),
    );
    for (const [content, node] of before) if (!this.#drawn.has(content)) node.remove();
    [...this.#drawn.values()].forEach((node, index) => {
      const present = this.list.children[index] ?? null;
      if (present !== node) this.list.insertBefore(node, present);
    });
    // A press that brings a new message scrolls to it, however far up the button was.
    const lastKey = messages.at(-1)?.key;
    const isNews = lastKey !== this.#lastKey;
    if (isNews && this.#pressedAfter === this.#lastKey) this.#following = true;
    this.#lastKey = lastKey;
    // A long result is read from its top, and its chart must not push that away.
    const latest = messages.findLast((message) => !(message.from_bot && message.photo));
    const isReport = latest?.from_bot && (latest.keyboard.length < 2 || latest.text.startsWith("🏆"));
    this.#readFrom = isReport ? this.#drawn.get(JSON.stringify(latest)) : null;
    // A card that closes loses its buttons, which can pull the result's top out of sight.
    if (isNews && this.#following && latest?.key === lastKey) this.list.scrollTop = this.#newsTop();
    this.#follow();
  }

  #newsTop() {
    const bottom = this.list.scrollHeight - this.list.clientHeight;
    return this.#readFrom ? Math.min(bottom, this.#readFrom.offsetTop - 8) : bottom;
  }

  #follow() {
    if (this.#following) this.list.scrollTop = Math.max(this.list.scrollTop, this.#newsTop());
  }

  #drawMenu(open = this.#menuOpen) {
    this.#menuOpen = open;
    const typed = /^\/(\w*)$/.exec(this.box.value)?.[1].toLowerCase();
    const entries = this.#commands
      .filter(([name]) => name.startsWith(typed ?? ""))
      .map(([name, description]) => {
        const onclick = () => {
          this.#write(typed === undefined ? this.box.value : "");
          this.#command(`/${name}`);
        };
        return element("button", { onclick }, element("b", {}, `/${name}`), description);
      });
    this.find(".commands").replaceChildren(...entries);
    this.find(".commands").hidden = !open || !entries.length;
    this.find(".menu").ariaExpanded = open;
    this.find(".menu").disabled = !this.#commands.length;
  }

  #write(text) {
    if (this.box.value !== text) this.box.value = text;
    this.box.style.height = "";
    if (text) this.box.style.height = `${this.box.scrollHeight}px`;
    this.#drawMenu(/^\/\w*$/.test(text));
    return this.box;
  }

  #setReply(message) {
    this.#replyTo = message?.key ?? null;
    this.#showPending(".replying", message && `Reply to ${message.author}: ${message.text}`);
  }

  #setFiles(files) {
    this.#files = files;
    this.#showPending(".attached", files.length ? `File: ${files.map((file) => file.name).join(", ")}` : null);
  }

  #showPending(selector, text) {
    this.find(selector).hidden = !text;
    this.find(`${selector} span`).textContent = text;
  }

  #command(text) {
    const addressed = this.name === "private" || text.includes("@");
    return this.#say({ text: addressed ? text : `${text}@${this.app.botUsername()}` });
  }

  // The draft stays until it is accepted, so a refusal loses nothing.
  async #send() {
    const text = this.box.value;
    if (this.#sending || !(text.trim() || this.#files.length)) return;
    this.#sending = true;
    try {
      const other = this.#files.find((file) => !isPhoto(file));
      const file = other ? [other.name, await base64(other)] : null;
      const photos = await Promise.all(this.#files.filter(isPhoto).map(base64));
      if (await this.#say({ text, file, photos })) {
        this.#write(this.box.value.replace(text, ""));
        this.#setFiles([]);
      }
    } catch {
      this.app.toast("That file could not be read. Attach it again.");
    }
    this.#sending = false;
  }

  async #say(content) {
    this.#following = true;
    const sent = await this.app.act("say", { chat: this.name, reply_to: this.#replyTo, ...content });
    if (sent) this.#setReply(null);
    return sent;
  }
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}
