import type { PictureOptions } from '../render/options.js';
import type { World } from '../world/world.js';

/** A picture that fits standard output. It has colour only on a terminal, and never under NO_COLOR. */
export async function terminalPicture(world: World, options: PictureOptions): Promise<string> {
  const { renderText } = await import('../render/text/render-text.js');
  const { stdout } = process;
  const colour = stdout.isTTY === true && !process.env.NO_COLOR && stdout.hasColors();
  return renderText(world, { ...options, colour, columns: stdout.columns || undefined });
}
