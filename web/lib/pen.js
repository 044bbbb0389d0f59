// A canvas context that draws in the colours of the page's theme.

export class Pen {
  #style;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    this.context = context;
    this.#style = getComputedStyle(canvas);
  }

  /** @type {(name: string) => string} The theme's colour of that name. A colour in hex stays as it is. */
  colour(name) {
    return name.startsWith("#") ? name : this.#style.getPropertyValue(`--${name}`).trim();
  }

  /** @type {(colour: string, trace: () => void) => void} */
  fill(colour, trace) {
    this.context.beginPath();
    trace();
    this.context.fillStyle = this.colour(colour);
    this.context.fill();
  }

  /** @type {(colour: string, width: number, trace: () => void) => void} */
  stroke(colour, width, trace) {
    this.context.beginPath();
    trace();
    this.context.strokeStyle = this.colour(colour);
    this.context.lineWidth = width;
    this.context.stroke();
  }

  /** @type {(x: number, y: number, radius: number) => void} Adds a circle to the current path. */
  circle(x, y, radius) {
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }
}
