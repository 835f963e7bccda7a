"use strict";
// A finger cannot hover, so a tap on a chart or a board shows the <title> of the nearest shape that has one.

const REACH = 24; // Pixels: about half a fingertip
const tip = document.getElementById("tip");

function hideTip() {
  document.querySelector(".tapped")?.classList.remove("tapped");
  tip.hidden = true;
}

function nearestShape(drawing, x, y) {
  let nearest = null, least = REACH;
  for (const { parentNode: shape } of drawing.querySelectorAll("title")) {
    const { left, right, top, bottom } = shape.getBoundingClientRect();
    const distance = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    if (distance <= least) [nearest, least] = [shape, distance]; // Of two under the finger, the later is on top.
  }
  return nearest;
}

function showTip(event) {
  const shape = nearestShape(event.currentTarget, event.clientX, event.clientY);
  if (!shape) return;
  shape.classList.add("tapped");
  tip.textContent = shape.querySelector("title").textContent;
  tip.hidden = false;
  tip.style.left = "0"; // So that it is measured at its full width
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  tip.style.left = `${scrollX + Math.max(8, Math.min(event.clientX - tip.offsetWidth / 2, room))}px`;
  tip.style.top = `${event.pageY - tip.offsetHeight - REACH}px`;
}

for (const kind of ["click", "keydown", "input"]) document.addEventListener(kind, hideTip, { capture: true });
for (const drawing of document.querySelectorAll("figure > svg, #stage")) drawing.addEventListener("click", showTip);
