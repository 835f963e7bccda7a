"use strict";
// Steps through the replays of replay_data.py. A scenario's words reach the page only as textContent.

const byId = (id) => document.getElementById(id);
const { replays, pictures } = JSON.parse(byId("games").textContent);
const stage = byId("stage"), slider = byId("slider"), tabs = [...document.querySelectorAll(".tabs button")];
const STEP_MS = 600, ZOOMED_TILE = 36, LARGEST_UNZOOMED = 20, LARGEST_WITHOUT_BLIPS = 48;
const CROSS = "M.2 .2L.8 .8M.8 .2L.2 .8";
let replay, view, at = 0, timer = null;

function draw(parent, name, attributes, words) {
  const shape = document.createElementNS(stage.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
  if (words !== undefined) shape.textContent = words;
  return parent.appendChild(shape);
}

function stamp(parent, look, x, y, width, height) {
  return draw(parent, "use", { href: `#look-${look}`, transform: `translate(${x} ${y}) scale(${width} ${height})` });
}

// Each view draws what never changes, and answers with how to draw a step on a layer above that.

function boardView(defs) {
  const [width, height] = replay.size, top = (y, tall = 1) => height - y - tall;
  const tiles = (places = []) => places.map(([x, y]) => `M${x} ${top(y)}h1v1h-1z`).join("");
  const longer = Math.max(width, height, 8), margin = longer / 16, every = Math.ceil(longer / 14);
  stage.setAttribute("viewBox", `${-margin} 0 ${width + margin} ${height + margin}`);
  for (const [id, look] of Object.entries(replay.looks)) {
    const size = id === "floor" ? 4 : 1, tiling = { y: height, width: size, height: size };
    stamp(draw(defs, "pattern", { id, ...tiling, patternUnits: "userSpaceOnUse" }), look, 0, 0, size, size);
  }

  // Covers the tiles with one picture. A pattern keeps that to one shape, however many they are.
  function cover(layer, [look, places, words]) {
    const tiling = { id: `cover-${look}`, y: height, width: 1, height: 1, patternUnits: "userSpaceOnUse" };
    if (!byId(tiling.id)) stamp(draw(defs, "pattern", tiling), look, 0, 0, 1, 1);
    draw(draw(layer, "path", { class: "cover", fill: `url(#${tiling.id})`, d: tiles(places) }), "title", {}, words);
  }

  draw(stage, "rect", { class: "floor", width, height });
  for (const terrain of replay.terrain) cover(stage, terrain);
  for (const [name, x, y, wide, tall, colour] of replay.zones) {
    const zone = draw(stage, "g", { color: `rgb(${colour})`, "font-size": margin / 2 });
    draw(zone, "title", {}, name);
    draw(zone, "rect", { class: "zone", x, y: top(y, tall), width: wide, height: tall });
    const words = draw(zone, "text", { class: "zone-name", x: x + 0.1, y: top(y, tall) + 0.6 * margin }, name);
    if (words.getComputedTextLength() > wide - 0.2) words.remove();
  }
  draw(stage, "path", { class: "wall", d: tiles(replay.walls) });
  const rim = draw(stage, "g", { "font-size": margin / 2 });
  const label = (x, y, words) => draw(rim, "text", { class: "coordinate", x, y }, words);
  for (let x = 0; x < width; x += every) label(x + 0.5, height + 0.75 * margin, replay.files[x]);
  for (let y = 0; y < height; y += every) label(-margin / 2, top(y) + 0.5 + margin / 6, y + 1);

  function area(layer, look, [[x, y], [farX, farY]]) {
    const corner = { x: Math.min(x, farX), y: top(Math.max(y, farY)) };
    draw(layer, "rect", { class: look, ...corner, width: Math.abs(farX - x) + 1, height: Math.abs(farY - y) + 1 });
  }

  // What a step did is drawn over the units. Where one stands on the tile, the mark shrinks into a corner.
  function marks(layer, units, { effects = [], fallen = [] }) {
    const taken = (x, y) => units.some(([left, low, wide, tall]) => x >= left && x < left + wide && y >= low && y < low + tall);
    for (const [x, y, look] of effects) {
      const size = taken(x, y) ? 0.55 : 0.9;
      stamp(layer, look, x + 0.05, top(y) + 0.05, size, size).classList.add("effect");
    }
    for (const [x, y, look, words] of fallen) {
      const size = taken(x, y) ? 0.5 : 1;
      const mark = draw(layer, "g", { class: "fallen", transform: `translate(${x + 1 - size} ${top(y)}) scale(${size})` });
      draw(mark, "title", {}, words);
      if (look !== null) stamp(mark, look, 0, 0, 1, 1);
      draw(mark, "path", { class: "cross", d: CROSS });
    }
  }

  return {
    wait: () => STEP_MS,
    show(layer) {
      const units = new Map(), step = replay.steps[at], { status, lines = [], red, lit, spots = [], trails = [] } = step;
      for (const { gone = [], changed = [] } of replay.steps.slice(0, at + 1)) {
        for (const id of gone) units.delete(id);
        for (const [id, ...unit] of changed) units.set(id, unit);
      }
      draw(layer, "path", { class: "lit", d: tiles(lit) });
      for (const mark of step.marked ?? []) cover(layer, mark);
      draw(layer, "path", { class: "warning", d: tiles(red) });
      for (const [look, areas = []] of [["aura", step.auras], ["slam", step.slams], ["possible-slam", step.possibleSlams]]) {
        for (const corners of areas) area(layer, look, corners);
      }
      for (const ends of trails) {
        draw(layer, "path", { class: "trail", d: `M${ends.map(([x, y]) => `${x + 0.5} ${top(y) + 0.5}`).join("L")}` });
      }
      for (const [x, y, look] of spots) stamp(layer, look, x + 0.15, top(y) + 0.15, 0.7, 0.7);
      for (const [x, y, wide, tall, looks, name, hp, emblem] of units.values()) {
        const unit = draw(layer, "g", { class: "unit", "font-size": 0.34, transform: `translate(${x} ${top(y, tall)})` });
        draw(unit, "title", {}, `${replay.files[x]}${y + 1}: ${name}${hp === null ? "" : `, ${hp} HP`}`);
        for (const look of looks) stamp(unit, look, 0, 0, wide, tall);
        const blip = { class: `blip ${hp === null ? "gold" : "purple"}`, cx: wide / 2, cy: tall / 2, r: longer / 130 };
        if (longer > LARGEST_WITHOUT_BLIPS) draw(unit, "circle", blip);
        if (emblem !== null) stamp(unit, emblem, 0.42, 0.42, 0.58, 0.58);
        if (hp !== null) draw(unit, "text", { class: "hp", x: wide / 2, y: tall - 0.04 }, hp);
      }
      marks(layer, [...units.values()], step);
      return { counter: `Step ${at} of ${replay.steps.length - 1}`, status, lines };
    },
  };
}

function fightView() {
  const [width, height] = replay.size, unit = width / 50, tones = ["gold", "purple"];
  const box = ([left, bottom, right, top]) => ({ x: left, y: -top, width: right - left, height: top - bottom });
  const seconds = (tick) => `${(tick / replay.rate).toFixed(1)} s`, tickOf = (step) => replay.steps[step][0];
  stage.setAttribute("viewBox", `0 ${-height} ${width} ${height + 2 * unit}`);
  draw(stage, "rect", { class: "sky", y: -height, width, height });
  draw(stage, "rect", { class: "earth", width, height: 2 * unit });

  function bar(layer, side, row, length, thickness, share, tone) {
    for (const [part, look] of [[1, "trough"], [share, tone]]) {
      const across = Math.max(0, part) * length * unit, x = side ? width - unit - across : unit;
      draw(layer, "rect", { class: look, x, y: row * unit - height, width: across, height: thickness * unit });
    }
  }

  return {
    wait: () => (1000 * (tickOf(at + 1) - tickOf(at))) / replay.rate,
    show(layer) {
      const [tick, bars, bodies, shots, , flares] = replay.steps[at];
      layer.setAttribute("font-size", 1.3 * unit);
      for (const [side, hurtbox, facing, look, deed, hitbox, down] of bodies) {
        const body = box(hurtbox), middle = body.x + body.width / 2, size = 1.15 * body.height;
        draw(layer, "rect", { class: `body ${tones[side]}`, ...body, rx: 6 });
        const picture = stamp(layer, look, middle - (facing * size) / 2, body.y - 0.1 * size, facing * size, size);
        picture.setAttribute("class", down ? "fighter down" : "fighter");
        const place = `translate(${middle - size / 2} ${body.y - 0.1 * size}) scale(${size})`;
        if (down) draw(layer, "path", { class: "cross", d: CROSS, transform: place });
        if (hitbox) draw(layer, "rect", { class: "hitbox", ...box(hitbox) });
        const x = Math.min(Math.max(middle, 4 * unit), width - 4 * unit);
        draw(layer, "text", { x, y: body.y - (0.6 + 1.4 * side) * unit }, deed);
      }
      for (const [place, coming] of shots) draw(layer, "rect", { class: coming ? "shot coming" : "shot", ...box(place) });
      for (const [x, y, look] of flares) stamp(layer, look, x - 1.5 * unit, -y - 1.5 * unit, 3 * unit, 3 * unit);
      bars.forEach(([health, most, stamina], side) => {
        const place = { class: side ? "name end" : "name start", x: side ? width - unit : unit, y: 2 * unit - height };
        draw(layer, "text", place, `${replay.names[side]}: ${health}`);
        bar(layer, side, 2.6, 22, 1, health / most, tones[side]);
        bar(layer, side, 3.9, 12, 0.4, stamina / 100, "blue");
      });
      const told = replay.steps.slice(0, at + 1).flatMap((step) => step[4].map((line) => `${seconds(step[0])}: ${line}`));
      const thinned = replay.stride > 1 ? `; the page keeps one in ${replay.stride}, and each blow` : "";
      const counter = `Frame ${tick} of ${tickOf(replay.steps.length - 1)}${thinned}`;
      return { counter, status: seconds(tick), lines: told.slice(-12).reverse() };
    },
  };
}

function goTo(step) {
  slider.value = at = Math.min(Math.max(step, 0), replay.steps.length - 1);
  byId("layer")?.remove();
  hideTip();
  const { counter, status, lines } = view.show(draw(stage, "g", { id: "layer" }));
  byId("counter").textContent = counter;
  byId("status").textContent = status;
  byId("lines").replaceChildren(...lines.map((line) => Object.assign(document.createElement("li"), { textContent: line })));
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOn(due) {
  if (at === replay.steps.length - 1) return pause();
  due += view.wait();
  byId("play").textContent = "Pause";
  timer = setTimeout(() => {
    goTo(at + 1);
    playOn(due);
  }, due - performance.now());
}

function zoom(on) {
  byId("zoom").setAttribute("aria-pressed", on);
  stage.classList.toggle("zoomed", on);
  stage.style.width = on ? `${ZOOMED_TILE * replay.size[0]}px` : "";
  if (on) stage.querySelector(".unit")?.scrollIntoView({ block: "nearest", inline: "center" });
}

function choose(tab) {
  pause();
  for (const other of tabs) other.setAttribute("aria-pressed", other === tab);
  replay = replays[tab.dataset.game];
  byId("command").textContent = tab.dataset.command;
  byId("left-out").hidden = Boolean(replay);
  byId("player").hidden = !replay;
  if (!replay) return;
  byId("player").className = replay.kind;
  byId("zoom").hidden = replay.kind !== "board" || Math.max(...replay.size) <= LARGEST_UNZOOMED;
  stage.replaceChildren();
  const defs = draw(stage, "defs", {});
  pictures.forEach((href, look) => draw(defs, "image", { id: `look-${look}`, href, width: 1, height: 1 }));
  view = replay.kind === "board" ? boardView(defs) : fightView();
  slider.max = replay.steps.length - 1;
  goTo(0);
  zoom(false);
}

function jump(step) {
  pause();
  goTo(step);
}

const deeds = {
  first: () => jump(0),
  back: () => jump(at - 1),
  forward: () => jump(at + 1),
  last: () => jump(Infinity),
  zoom: () => zoom(!stage.classList.contains("zoomed")),
  play() {
    if (timer) return pause();
    if (at === replay.steps.length - 1) goTo(0);
    playOn(performance.now());
  },
};
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", " ": "play" };

for (const [id, deed] of Object.entries(deeds)) byId(id).addEventListener("click", deed);
for (const tab of tabs) tab.addEventListener("click", () => choose(tab));
slider.addEventListener("input", () => jump(Number(slider.value)));
document.addEventListener("keydown", (event) => {
  // The keys are the page's own while the game is out of sight, and Space presses whatever Tab has reached.
  const { top, bottom } = byId("player").getBoundingClientRect();
  const presses = event.key === " " && event.target.matches("summary, .controls button, .tabs [aria-pressed=false]");
  if (!replay || !KEYS[event.key] || presses || event.altKey || event.ctrlKey || event.metaKey) return;
  if (bottom < 0 || top > innerHeight) return;
  event.preventDefault();
  deeds[KEYS[event.key]]();
});
choose(tabs[0]);
