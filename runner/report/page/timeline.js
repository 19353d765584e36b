// A band for each run, with its tests as bars on as many tracks as ran at once.

/** @typedef {{column: Column, row: number, start: number, end: number, track: number}} Bar */

/** Where each run starts, and where the last ends, once the time in which nothing ran is left out. */
const timeline = { starts: data.runs.map(() => 0), seconds: 0, idle: 0 };
const runsInOrder = [...data.runs.keys()].sort((a, b) => data.runs[a].start - data.runs[b].start);
for (const index of runsInOrder) {
  const { start, seconds } = data.runs[index];
  timeline.idle += Math.max(0, start - timeline.idle - timeline.seconds);
  timeline.starts[index] = start - timeline.idle;
  timeline.seconds = Math.max(timeline.seconds, timeline.starts[index] + seconds);
}

function setUpTimeline() {
  byId("idle").hidden = timeline.idle < 1;
  byId("idle").textContent = `${duration(timeline.idle)} in which nothing ran is left out.`;
  byId("ruler").append(...[0, 1, 2, 3, 4].map((step) => make("span", "", duration((timeline.seconds * step) / 4))));
  // A band is drawn when it comes into view: a large matrix has a million bars.
  const drawers = new Map();
  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      drawers.get(target)();
    }
  });
  const height = data.runs.length > 8 ? 16 : 64;
  for (const index of runsInOrder) {
    const run = data.runs[index];
    const canvas = make("canvas", "");
    canvas.style.height = `${height}px`;
    const label = make("span", "", run.name);
    label.title = `${run.name}: ${duration(run.seconds)}, from ${duration(run.start)} after the first start`;
    byId("lanes").append(make("div", run.sound ? "lane" : "lane unsound", label, canvas));
    drawers.set(canvas, () => drawBand(canvas, index));
    observer.observe(canvas);
  }
}

/** @param {number} run */
function barsOf(run) {
  /** @type {Bar[]} */
  const bars = [];
  for (const column of data.columns) {
    column.millis.forEach((millis, row) => {
      if (!millis || column.run[row] !== run) return;
      const start = timeline.starts[run] + column.start[row] / 1000;
      bars.push({ column, row, start, end: start + millis / 1000, track: 0 });
    });
  }
  /** @type {number[]} */
  const trackEnds = [];
  for (const bar of bars.sort((a, b) => a.start - b.start)) {
    const free = trackEnds.findIndex((end) => end <= bar.start + 0.002);
    bar.track = free < 0 ? trackEnds.length : free;
    trackEnds[bar.track] = bar.end;
  }
  return { bars, tracks: trackEnds.length };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} index
 */
function drawBand(canvas, index) {
  const run = data.runs[index];
  const { bars, tracks } = barsOf(index);
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = canvas.width / (timeline.seconds || 1);
  const trackHeight = canvas.height / tracks;
  const hues = data.statuses.map((status) => {
    canvas.className = status;
    return getComputedStyle(canvas).getPropertyValue("--hue");
  });
  pen.fillStyle = getComputedStyle(canvas).getPropertyValue("--line");
  pen.fillRect(timeline.starts[index] * scale, 0, Math.max(run.seconds * scale, 1), canvas.height);
  // Failures go on top, where they stay visible however thin.
  for (const bad of [0, FLAG.bad]) {
    for (const bar of bars.filter(({ column, row }) => (column.flags[row] & FLAG.bad) === bad)) {
      pen.fillStyle = hues[bar.column.status[bar.row]];
      const width = Math.max((bar.end - bar.start) * scale - 1, bad ? 2 : 1);
      pen.fillRect(bar.start * scale, bar.track * trackHeight, width, trackHeight * 0.9);
    }
  }

  /** @param {MouseEvent} event */
  const barAt = ({ offsetX, offsetY }) => {
    const time = (offsetX / canvas.clientWidth) * timeline.seconds;
    const track = Math.floor((offsetY / canvas.clientHeight) * tracks);
    return bars.find((bar) => bar.track === track && bar.start <= time && time <= bar.end);
  };
  canvas.addEventListener("mousemove", (event) => {
    const bar = barAt(event);
    canvas.title = bar ? `${data.tests[bar.row]}: ${duration(bar.end - bar.start)}` : "";
    canvas.style.cursor = bar ? "pointer" : "";
  });
  canvas.addEventListener("click", (event) => {
    const bar = barAt(event);
    if (bar) showDetail(bar.column, bar.row);
  });
}
