// The LEDs and the OLED.
const PIXELS_A_MM = 4;

export function drawLights(canvas, board, lights) {
  const [width, height] = board.size.map((mm) => Math.round(mm * PIXELS_A_MM));
  if (canvas.width !== width) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d');
  context.setTransform(PIXELS_A_MM, 0, 0, PIXELS_A_MM, 0, 0);
  context.clearRect(0, 0, ...board.size);
  context.globalCompositeOperation = 'lighter';
  const hole = board.holeRadius;
  for (const [track, number, red, green, blue, strength] of lights) {
    const [x, y] = board.holes[track][number - 1];
    const colour = (alpha) => `rgb(${red} ${green} ${blue} / ${alpha})`;
    const glow = (radius, stops) => {
      const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
      for (const stop of stops) gradient.addColorStop(...stop);
      context.fillStyle = gradient;
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    };
    const halo = strength ** 2.5;
    glow(hole * 4.5, [[0, colour(halo * 0.7)], [0.4, colour(halo * 0.28)], [1, colour(0)]]);
    glow(hole, [[0, colour(strength)], [0.88, colour(strength * 0.8)], [1, colour(0)]]);
    glow(hole * 0.8, [[0, `rgb(255 255 255 / ${strength ** 4})`], [1, 'rgb(255 255 255 / 0)']]);
  }
}

// Eight strips of 128 bytes, each byte a column with its lowest bit on top.
export function drawScreen(canvas, encoded, contrast) {
  const context = canvas.getContext('2d');
  const scale = canvas.width / 128;
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, 128, 64);
  context.fillStyle = `rgb(190 230 255 / ${Math.min(0.4 + contrast / 300, 1)})`;
  [...atob(encoded)].forEach((column, at) => {
    for (let bit = 0; bit < 8; bit++) {
      if ((column.charCodeAt(0) >> bit) & 1) context.fillRect(at % 128, (at >> 7) * 8 + bit, 1, 1);
    }
  });
}
