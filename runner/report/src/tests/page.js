// Helpers and checks that page.rs runs inside the page.

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
const rowNames = () => all("#grid-body .name").map((name) => name.textContent);
let slowestStep = 0;

/**
 * @param {unknown} actual
 * @param {unknown} expected
 */
function expectSame(actual, expected) {
  const [a, b] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (a !== b) throw new Error(`expected ${b}, found ${a}`);
}

/** Times an action together with the layout that it causes. @param {() => void} action */
function step(action) {
  const began = performance.now();
  action();
  document.body.getBoundingClientRect();
  slowestStep = Math.max(slowestStep, performance.now() - began);
}

/** Clicks whatever is on top at the element's place, so a hidden or covered one fails. @param {string} selector */
function press(selector) {
  const [element] = all(selector);
  element.scrollIntoView({ block: "center" });
  const { x, y, width, height } = element.getBoundingClientRect();
  step(() => /** @type {HTMLElement} */ (document.elementFromPoint(x + width / 2, y + height / 2)).click());
}

/**
 * @param {string} selector
 * @param {string} value
 */
function enter(selector, value) {
  const field = /** @type {HTMLInputElement} */ (all(selector)[0]);
  field.value = value;
  step(() => ["input", "change"].forEach((type) => field.dispatchEvent(new Event(type))));
}

function checkPage() {
  const shown = () => byId("shown").textContent;
  expectSame(shown(), "3,500 tests × 40 configurations");
  expectSame(rowNames().slice(0, 4), ["t2000.cpp", "t2001.cpp", "t2002.cpp", "t0000.cpp"]);
  expectSame(all("*").length < 6000, true);
  expectSame(all("#causes summary .faint")[0].textContent, "3 tests in 4 configurations: all of gcc-7");

  press("#grid .cell.fail");
  const [diagnostic, reproduce, output] = all("#detail[open] pre").map((block) => block.textContent);
  expectSame(diagnostic?.includes("/script><img src=x"), true);
  expectSame([reproduce, output], ["cudatest run t2000.cpp", "the whole log of t2000.cpp"]);
  expectSame([all("img").length, document.title], [0, "cudatest: Failed"]);
  press("#detail .title button");
  expectSame(all("#detail[open]").length, 0);

  byId("grid").scrollTop = 1e6;
  step(() => byId("grid").dispatchEvent(new Event("scroll")));
  press("#grid-body .row:last-child .cell");
  expectSame(all("#detail[open] h3")[0].textContent, "t3499.cpp");
  press("#detail .title button");

  enter("#search", "T34");
  expectSame(shown(), "100 tests × 40 configurations");
  enter("#search", "");
  press(".chip.fail");
  expectSame(shown(), "3 tests × 40 configurations");
  enter("select[aria-label=host]", "gcc-8");
  expectSame(shown(), "0 tests × 4 configurations");
  press(".chip.fail");

  press("#causes p .link");
  expectSame(rowNames(), ["t2000.cpp", "t2001.cpp", "t2002.cpp"]);
  press("#defects .link");
  expectSame(rowNames(), ["t0030.cpp"]);
  press("#focus");
  expectSame(shown(), "3,500 tests × 40 configurations");

  press("#slowest .link");
  expectSame(all("#detail[open] h3")[0].textContent, "t0040.cpp");
  press("#detail .title button");

  const bands = /** @type {HTMLCanvasElement[]} */ (all("#lanes canvas"));
  expectSame(bands.length, 40);
  step(() => drawBand(bands[0], 0));
  const [red, green] = bands[0].getContext("2d")?.getImageData(bands[0].width / 2, 1, 1, 1).data ?? [];
  expectSame(green > red + 50, true);
  expectSame(slowestStep < 5000, true);
  return slowestStep;
}
