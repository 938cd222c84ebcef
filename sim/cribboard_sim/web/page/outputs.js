// The LEDs and the OLED.
const LEAST_RADIUS_PIXELS = 2; // A long strip on a phone would have lights too small to see.

// A context that draws in units of which the canvas is `size`, as finely as it is shown.
// A whole number of pixels a unit keeps the OLED's dots square.
function cleared(canvas, size) {
  const scale = Math.ceil((canvas.clientWidth * devicePixelRatio) / size[0]);
  const [width, height] = size.map((units) => Math.round(units * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d');
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, ...size);
  return context;
}

export function drawLights(canvas, face, lights) {
  const context = cleared(canvas, face.size);
  context.globalCompositeOperation = 'lighter';
  const hole = Math.max(face.holeRadius, (LEAST_RADIUS_PIXELS * face.size[0]) / canvas.clientWidth);
  for (const [track, number, red, green, blue, strength] of lights) {
    const [x, y] = face.holes[track][number - 1];
    const colour = (alpha) => `rgb(${red} ${green} ${blue} / ${alpha})`;
    const glow = (radius, stops) => {
      const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
      for (const stop of stops) gradient.addColorStop(...stop);
      context.fillStyle = gradient;
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    };
    const halo = strength ** 2.5;
    glow(hole * 4.5, [[0, colour(halo * 0.7)], [0.4, colour(halo * 0.28)], [1, colour(0)]]);
    const core = strength ** 0.7; // a faint sign must still stand out from its stained lane
    glow(hole * 1.1, [[0, colour(core)], [0.85, colour(core * 0.8)], [1, colour(0)]]);
    glow(hole * 0.8, [[0, `rgb(255 255 255 / ${strength ** 4})`], [1, 'rgb(255 255 255 / 0)']]);
  }
}

// Eight strips of 128 bytes, each byte a column with its lowest bit on top.
export function drawScreen(canvas, encoded, contrast) {
  const context = cleared(canvas, [128, 64]);
  context.fillStyle = `rgb(190 230 255 / ${Math.min(0.4 + contrast / 300, 1)})`;
  [...atob(encoded)].forEach((column, at) => {
    for (let bit = 0; bit < 8; bit++) {
      if ((column.charCodeAt(0) >> bit) & 1) context.fillRect(at % 128, (at >> 7) * 8 + bit, 1, 1);
    }
  });
}
