// Putting the whole list in order, by dragging or with the arrows.
import { all, kept, main, one, onShown, speak } from "./page.js";

onShown(() => {
  const found = kept();
  const list = one(".order");
  const [steps, ...order] = found.order ?? [];
  if (list && steps === one("[name=steps]").value) {
    const items = order.map((option) => one(`input[value="${option}"]`, list)?.parentNode);
    list.prepend(...items.filter(Boolean));
  }
  // Or a brisk drag ends in an unseen fling, and the next tap only stops that.
  for (const grip of all(".grip")) grip.addEventListener("touchstart", (touch) => touch.preventDefault());
});

document.addEventListener("click", (event) => {
  const button = event.target.closest(".order li button");
  if (!button) return;
  event.preventDefault();
  if (!button.hasAttribute("aria-disabled")) move(button.parentNode, button, event.detail > 0);
});

function moved(item) {
  const order = all(".order input").map((input) => input.value);
  kept((found) => (found.order = [one("[name=steps]").value, ...order]));
  speak(item.dataset.moved.replace("\ue000", [...item.parentNode.children].indexOf(item) + 1));
}

function move(item, button, isByPointer) {
  // The neighbour moves, so that the arrow keeps the focus.
  const other = button.name === "up" ? item.previousElementSibling : item.nextElementSibling;
  const top = item.getBoundingClientRect().top;
  if (other) item[button.name === "up" ? "after" : "before"](other);
  if (isByPointer) keepAt(item, top);
  else item.scrollIntoView({ block: "nearest" });
  moved(item);
}

// The page moves and the row does not, so that a second tap takes the same row further.
function keepAt(item, top) {
  const shift = () => item.getBoundingClientRect().top - top;
  const first = main().firstElementChild.style;
  const pad = (pixels) => (first.paddingTop = `${Math.max((parseFloat(first.paddingTop) || 0) + pixels, 0)}px`);
  if (shift() > 0) pad(-shift());
  main().style.minHeight = `${scrollY + shift() + innerHeight}px`; // Room to scroll into.
  scrollBy(0, shift());
  pad(-shift());
}

document.addEventListener("pointerdown", (start) => {
  const grip = start.target.closest(start.pointerType === "touch" ? ".grip" : ".order li > :not(button)");
  if (!grip) return;
  start.preventDefault();
  const item = grip.parentNode;
  const middle = (each) => each.getBoundingClientRect().top + each.offsetHeight / 2;
  grip.setPointerCapture(start.pointerId);
  item.classList.add("held");
  grip.onpointermove = ({ clientY }) => {
    let other;
    while ((other = item.previousElementSibling) && clientY < middle(other)) item.after(other);
    while ((other = item.nextElementSibling) && clientY > middle(other)) item.before(other);
    scrollBy(0, 12 * ((clientY > innerHeight - 60) - (clientY < 60)));
  };
  grip.onlostpointercapture = () => {
    grip.onpointermove = null;
    item.classList.remove("held");
    moved(item);
  };
});
