/** A figure as a file that needs none of the app's styles. */
import { create } from 'd3';

const STYLES = [
  'fill',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'stroke-linecap',
  'opacity',
  'font-size',
  'font-weight',
  'font-style',
  'text-anchor',
];
const [PADDING, LINE_HEIGHT, CHARACTER_WIDTH] = [20, 18, 6.6];
const PNG_SCALE = 2;

function canvasOf(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), { width, height });
}

/** Drawing programs do not know `oklab()`, and painting a pixel is the one way to convert it. */
function inRgb(value: string): string {
  const pixel = value.startsWith('oklab') && canvasOf(1, 1).getContext('2d');
  if (!pixel) return value;
  pixel.fillStyle = value;
  pixel.fillRect(0, 0, 1, 1);
  return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;
}

function withStylesInlined(original: SVGSVGElement): SVGSVGElement {
  const copy = original.cloneNode(true) as SVGSVGElement;
  const styled = [original, ...original.querySelectorAll('*')];
  [copy, ...copy.querySelectorAll('*')].forEach((element, index) => {
    const style = getComputedStyle(styled[index] ?? element);
    for (const name of ['class', 'style']) element.removeAttribute(name);
    for (const name of STYLES) element.setAttribute(name, inRgb(style.getPropertyValue(name)));
  });
  return copy;
}

function wrapped(text: string, width: number): string[] {
  const most = Math.floor(width / CHARACTER_WIDTH);
  // XML has no way to write most control characters.
  return (
    text
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .match(new RegExp(`.{1,${most}}(?= |$)|.{${most}}`, 'gu')) ?? []
  );
}

export function svgOf(figure: SVGSVGElement, above: string[], below: string): string {
  const [plotWidth, plotHeight] = [figure.width.baseVal.value, figure.height.baseVal.value];
  const textWidth = Math.max(560, plotWidth);
  const [heading, caption] = [
    above.flatMap((text) => wrapped(text, textWidth)),
    wrapped(below, textWidth),
  ];
  const top = PADDING + LINE_HEIGHT * heading.length;
  const [width, height] = [
    textWidth + 2 * PADDING,
    top + plotHeight + LINE_HEIGHT * caption.length + PADDING,
  ];

  const svg = create('svg:svg')
    .attr('width', width)
    .attr('height', height)
    .attr('viewBox', `0 0 ${width} ${height}`);
  svg.attr('font-family', 'Inter, Helvetica, Arial, sans-serif').attr('font-size', 12.5);
  svg.append('rect').attr('width', width).attr('height', height).attr('fill', 'white');
  const write = (lines: string[], from: number, fill: string): void =>
    lines.forEach((text, row) =>
      svg
        .append('text')
        .attr('x', PADDING)
        .attr('y', from + LINE_HEIGHT * (row + 0.7))
        .attr('fill', fill)
        .text(text.trim()),
    );
  write(heading, PADDING, '#1b1d21');
  svg
    .append(() => withStylesInlined(figure))
    .attr('x', PADDING)
    .attr('y', top);
  write(caption, top + plotHeight + 6, '#5c6068');
  return new XMLSerializer().serializeToString(svg.node() as Node);
}

export async function pngOf(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = canvasOf(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error('This browser could not draw the PNG. Export the SVG instead.');
  return png;
}
