import type { Point } from '../../grid/point.js';
import { type Colour, channels } from '../colour.js';

export interface Glyph {
  readonly text: string;
  /** What it stands for, for the legend. */
  readonly meaning?: string | undefined;
  /** The second digit of a number, which goes when the first is covered. */
  readonly trailing?: boolean;
  readonly ink: Colour;
  /** Undefined keeps what is there. */
  readonly paper?: Colour | undefined;
}

const RESET = '\x1b[0m';

/** A grid of characters. */
export class Sheet {
  private readonly lines: (Glyph | undefined)[][] = [];

  put({ x, y }: Point, glyph: Glyph): void {
    this.lines[y] ??= [];
    this.lines[y][x] = { ...glyph, paper: glyph.paper ?? this.lines[y][x]?.paper };
    const next = this.lines[y][x + 1];
    if (next?.trailing) this.lines[y][x + 1] = { ...next, text: ' ', meaning: undefined };
  }

  /** The symbols that are showing, by meaning, as in "< > downhill". */
  legend(): string[] {
    const symbols = new Map<string, Set<string>>();
    for (const glyph of this.lines.flat()) {
      if (!glyph?.meaning) continue;
      symbols.set(glyph.meaning, (symbols.get(glyph.meaning) ?? new Set()).add(glyph.text.replace(/\d/, '0-9')));
    }
    return [...symbols].map(([meaning, texts]) => `${[...texts].sort().join(' ')} ${meaning}`).sort();
  }

  toLines(colour: boolean): string[] {
    return Array.from(this.lines, (glyphs = []) => {
      if (!colour) return Array.from(glyphs, (glyph) => glyph?.text ?? ' ').join('');
      let line = '';
      let current = RESET;
      for (const glyph of glyphs) {
        const codes =
          glyph?.paper === undefined ? RESET : `\x1b[38;5;${nearest(glyph.ink)};48;5;${nearest(glyph.paper)}m`;
        line += (codes === current ? '' : codes) + (glyph?.text ?? ' ');
        current = codes;
      }
      return current === RESET ? line : line + RESET;
    });
  }
}

/** The nearest in the cube of a 256-colour terminal, whose levels are 0, 95, 135, 175, 215 and 255. */
function nearest(colour: Colour): number {
  const levels = channels(colour).map((value) => (value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40))));
  return 16 + 36 * levels[0] + 6 * levels[1] + levels[2];
}
