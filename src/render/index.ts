export type { Label, PictureOptions, SightLine } from './options.js';
export { renderSvg, type SvgOptions } from './svg/render-svg.js';
export { renderText, type TextOptions } from './text/render-text.js';
