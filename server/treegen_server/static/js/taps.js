// A double tap on a button acts once. The first tap changes the page, so the second would land on something new.

const SAME_TAP = { milliseconds: 400, pixels: 24 };

let first = null;

const isSecond = ({ timeStamp, clientX, clientY }) =>
  first !== null &&
  timeStamp - first.timeStamp < SAME_TAP.milliseconds &&
  Math.hypot(clientX - first.clientX, clientY - first.clientY) < SAME_TAP.pixels;

function onPress(event) {
  if (isSecond(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    // Tiles and letters are meant to be tapped again.
    first = event.target.closest("button:not(.tile, .letter)") && event;
  }
}

for (const name of ["mousedown", "click"]) addEventListener(name, onPress, { capture: true });
for (const name of ["keydown", "input"]) addEventListener(name, () => (first = null), { capture: true });
