// Labels are elements over the picture. For a file, they are painted onto a copy of it, as they are styled.

type Pen = CanvasRenderingContext2D;

/** Breaks text between words into so many lines at most. The last takes what is left. */
function wrap(pen: Pen, text: string, width: number, most: number): string[] {
  const lines: string[] = [];
  let rest = [...text];
  while (lines.length < most - 1 && pen.measureText(rest.join("")).width > width) {
    let fitting = 1;
    while (pen.measureText(rest.slice(0, fitting + 1).join("")).width <= width) fitting++;
    const end = rest.lastIndexOf(" ", fitting) + 1 || fitting;
    lines.push(rest.slice(0, end).join("").trimEnd());
    rest = rest.slice(end);
  }
  return [...lines, rest.join("")];
}

/** The layer is stretched over the pen's whole canvas. */
export function paintLabels(pen: Pen, layer: HTMLElement): void {
  const frame = layer.getBoundingClientRect();
  pen.save();
  pen.scale(pen.canvas.width / frame.width, pen.canvas.height / frame.height);
  pen.translate(-frame.x, -frame.y);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const label of layer.children) {
    const [box, style] = [label.getBoundingClientRect(), getComputedStyle(label)];
    pen.globalAlpha = Number(style.opacity);
    pen.fillStyle = style.backgroundColor;
    pen.beginPath();
    pen.roundRect(box.x, box.y, box.width, box.height, 9);
    pen.fill();
    pen.fillStyle = style.color;
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const lineHeight = Number.parseFloat(style.lineHeight) || box.height;
    const width = box.width - 2 * Number.parseFloat(style.paddingLeft) + 1;
    const lines = wrap(pen, label.textContent ?? "", width, Math.floor(box.height / lineHeight));
    for (const [row, line] of lines.entries()) {
      const y = box.y + box.height / 2 + (row - (lines.length - 1) / 2) * lineHeight + 0.5;
      pen.fillText(line, box.x + box.width / 2, y, width);
    }
  }
  pen.restore();
}
