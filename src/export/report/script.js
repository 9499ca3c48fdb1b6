"use strict";

/** @type {(selector: string, within?: ParentNode) => any[]} */
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
/** @type {HTMLInputElement[]} */
const boxes = all("label input");
/** @type {HTMLSelectElement[]} */
const pickers = all("#toolbar select");

/**
 * A tick belongs to this file and to both ends of its cable, so a cable that moves loses it.
 * @param {HTMLInputElement} box
 * @returns {string}
 */
const keyOf = (box) =>
  JSON.stringify(["fnn", location.pathname, ...Object.values(box.parentElement.dataset)]);

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    all("#kept")[0].textContent = "This browser cannot keep the ticks: they go with a reload.";
  }
}

function showProgress() {
  /** @type {(some: HTMLInputElement[]) => number} */
  const ticked = (some) => some.filter((box) => box.checked).length;
  all("progress")[0].value = ticked(boxes);
  all("#done")[0].value = `${ticked(boxes)} of ${boxes.length}`;
  for (const section of all(".switch")) {
    const own = all("input", section);
    section.querySelector("h3 small").textContent = `${ticked(own)} of ${own.length}`;
  }
}

function load() {
  withStorage((storage) => boxes.forEach((box) => (box.checked = !!storage.getItem(keyOf(box)))));
  showProgress();
}

/** @param {HTMLInputElement[]} changed */
function save(changed) {
  withStorage((storage) => {
    for (const box of changed) {
      if (box.checked) storage.setItem(keyOf(box), "1");
      else storage.removeItem(keyOf(box));
    }
  });
  showProgress();
}

/**
 * Highlights the cables of a node or switch, and the devices at their other ends.
 * @param {string} name A class such as `n3` or `s0`, or "" for none.
 */
function pick(name) {
  for (const picker of pickers) picker.value = name[0] === picker.id[0] ? name : "";
  document.body.classList.toggle("picking", name !== "");
  all(".picked").forEach((part) => part.classList.remove("picked"));
  if (name === "") return;
  const own = all(`.${name}`);
  const ends = new Set(own.flatMap((part) => [...part.classList]));
  const devices = all("svg .part").filter(
    ({ classList }) => classList.length === 2 && ends.has(classList[1]),
  );
  const sections = own.flatMap((part) => part.closest(".switch") ?? []);
  [...own, ...devices, ...sections].forEach((part) => part.classList.add("picked"));
}

for (const picker of pickers) picker.addEventListener("change", () => pick(picker.value));
for (const diagram of all("svg")) {
  diagram.addEventListener("click", (/** @type {any} */ event) => {
    const name = event.target.closest(".part")?.classList[1] ?? "";
    pick(pickers.some((picker) => picker.value === name) ? "" : name);
  });
}
all("#checklist")[0].addEventListener("change", (/** @type {any} */ event) => save([event.target]));
all("#clear")[0].addEventListener("click", () => {
  if (!confirm("Clear all ticks?")) return;
  boxes.forEach((box) => (box.checked = false));
  save(boxes);
});
addEventListener("storage", load);
// A diagram that would shrink past reading is left off the paper.
addEventListener("beforeprint", () => {
  for (const diagram of all("svg")) {
    const { width, height } = diagram.viewBox.baseVal;
    diagram.closest("details").open = width <= 1500 && height <= 2000;
  }
});
pick("");
load();
