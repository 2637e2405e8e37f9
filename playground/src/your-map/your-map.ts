import { type MoverOptions, Pathfinder, type PlacedTile } from 'tilewise';
import {
  type BakedMap,
  checkMap,
  checkMapOptions,
  type Finding,
  type MapOptions,
  parseTextMap,
  writeBaked,
  writeTextMap,
} from 'tilewise/formats';
import { Board, layerRange } from '../board/board.js';
import { type Colour, FOE, FRIEND, mix } from '../board/colour.js';
import { dot, label, outline, screenPixel } from '../board/marks.js';
import { EDITOR_PARTS, Editor } from '../panel/editor.js';
import { MOVER_NAMES, moverControls, moverOf } from '../panel/mover.js';
import { element, Panel } from '../panel/panel.js';
import { showNumber } from '../panel/words.js';
import type { Box } from '../stage/camera.js';
import type { Scene, Target } from '../stage/scene.js';
import type { Stage } from '../stage/stage.js';
import { baseName, chosenFiles, download, type Files, mapsAmong, readFrom } from './files.js';
import harbour from './harbour.txt?raw';
import markup from './panel.html?raw';

const SAMPLE = 'harbour.txt';
const REGION_COLOURS: readonly Colour[] = [0x7ed957, 0xff9f43, 0xc77dff, 0xff6fae, 0xffe14d, 0x35e0c2, 0x8c9bff];
/** A map with more columns is shown from above. */
const MOST_IN_RELIEF = 128 * 128;
const MOST_FINDINGS_SHOWN = 50;
const MOST_MARKERS_NAMED = 40;

/** The map on the screen. Only one that has been read in full replaces it. */
interface Shown {
  readonly path: string;
  readonly map: BakedMap;
  readonly board: Board;
  readonly editor: Editor;
}

export class YourMap implements Scene {
  readonly panel = new Panel(markup, { ...EDITOR_PARTS, mover: moverControls });
  private files: Files = new Map([[SAMPLE, new Blob([harbour])]]);
  private shown: Shown;
  private findings: Finding[] = [];
  private checkedVersion = -1;
  /** The names of the files that the last reading asked for in vain, if it failed. */
  private missing = new Set<string>();
  /** Counts readings, so that a slow one cannot overwrite a later one. */
  private readings = 0;

  constructor(private readonly stage: Stage) {
    const { panel } = this;
    panel.offer('map', [SAMPLE]);
    this.shown = this.present(SAMPLE, parseTextMap(harbour));
    this.check();
    for (const name of ['files', 'folder']) {
      const input = panel.get<HTMLInputElement>(name);
      input.addEventListener('change', () => {
        this.open(Promise.resolve(chosenFiles(input.files ?? [])));
        input.value = '';
      });
    }
    const reread = (): Promise<void> => this.attempt(() => this.read([panel.value('map')]));
    panel.onInput(['map'], reread);
    panel.onClick('reread', reread);
    panel.onInput([...MOVER_NAMES, 'showRegions', 'maxLayer'], () => this.check());
    panel.onClick('saveText', () => this.save('txt', (map) => writeTextMap(map.world, map)));
    panel.onClick('saveBaked', () =>
      this.save('tilewise', ({ world, markers, view }) => writeBaked(world, { markers, view, mover: this.mover })),
    );
  }

  get board(): Board {
    return this.shown.board;
  }

  /** What is painted may be a small part of the map. */
  get frame(): Box {
    const { board } = this;
    return board.world.size > MOST_IN_RELIEF ? board.bounds : board.boundsOf([...board.world.surfaces()]);
  }

  get home(): PlacedTile | undefined {
    const { world, markers } = this.shown.map;
    return markers.find((marker) => world.get(marker)) ?? world.surfaces().next().value;
  }

  get takesStrokes(): boolean {
    return this.shown.editor.isPainting;
  }

  private get mover(): MoverOptions {
    return { ...this.shown.map.mover, ...moverOf(this.panel) };
  }

  /** Files that the last map lacked may follow it by themselves. */
  open(arriving: Promise<Files>): Promise<void> {
    return this.attempt(async () => {
      const files = await arriving;
      if (files.size === 0) return;
      const wereMissing = [...this.missing].some((name) => files.has(name));
      this.files = wereMissing ? new Map([...this.files, ...files]) : files;
      const maps = mapsAmong(this.files);
      this.panel.offer('map', maps);
      await this.read(new Set([this.panel.value('map'), ...maps]));
    });
  }

  press(target: Target): void {
    this.shown.editor.apply(target);
  }

  stroke(from: Target, to: Target): void {
    this.shown.editor.stroke(from, to);
  }

  release(): void {
    if (this.board.world.version !== this.checkedVersion) this.check();
  }

  draw(context: CanvasRenderingContext2D): void {
    const { board, map } = this.shown;
    const unit = screenPixel(context);
    for (const finding of this.findings) outline(context, board.cornersOf(finding), FOE, 3 * unit);
    for (const marker of map.markers) {
      const { x, y } = board.centreOf(marker);
      dot(context, { x, y }, 5 * unit, FRIEND);
      if (map.markers.length <= MOST_MARKERS_NAMED) label(context, { x, y: y - 15 * unit }, marker.name);
    }
  }

  /** Whatever goes wrong is said in the panel, and the map on the screen stays as it is. */
  private async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.panel.say('error', (error as Error).message, 'bad');
    }
  }

  /** Shows the first of the paths that is a map, or throws the first one's error. */
  private async read(paths: Iterable<string>): Promise<void> {
    const { files, panel } = this;
    const reading = ++this.readings;
    const options = await this.options();
    const errors: unknown[] = [];
    this.missing = new Set();
    for (const path of paths) {
      const map = await readFrom(files, path, options, this.missing).catch((error) => void errors.push(error));
      if (reading !== this.readings) return;
      if (!map) continue;
      this.shown = this.present(path, map);
      this.missing.clear();
      panel.say('error', '');
      this.check();
      if (panel.form.isConnected) this.stage.show(this);
      return;
    }
    throw errors[0];
  }

  private options(): Promise<MapOptions> {
    try {
      return checkMapOptions(JSON.parse(this.panel.value('options').trim() || '{}'));
    } catch (error) {
      throw new Error(`The loader options are not JSON: ${(error as Error).message}`);
    }
  }

  private present(path: string, map: BakedMap): Shown {
    const { panel } = this;
    const { world } = map;
    const [lowest, highest] = layerRange(world);
    const wantsRelief = map.view === 'isometric' || highest > lowest;
    const board = new Board(world, wantsRelief && world.width * world.height <= MOST_IN_RELIEF ? 'relief' : 'flat');
    Object.assign(panel.get('maxLayer'), { min: lowest, max: highest, disabled: lowest === highest });
    panel.set('maxLayer', highest);
    panel.set('map', path);
    for (const name of MOVER_NAMES) if (map.mover?.[name] !== undefined) panel.set(name, map.mover[name]);
    panel.say('summary', `${baseName(path)}: ${map.format}, ${world.width} × ${world.height}, ${world.grid}`);
    for (const list of ['warnings', 'inferred'] as const) {
      panel.get(list).replaceChildren(...map[list].map((note) => element('li', note)));
    }
    return { path, map, board, editor: new Editor(panel, board) };
  }

  private check(): void {
    const { panel, mover } = this;
    const { world, markers } = this.shown.map;
    const findings = checkMap(world, { markers, mover });
    this.checkedVersion = world.version;
    this.findings = findings.slice(0, MOST_FINDINGS_SHOWN);
    panel.say('surfaces', showNumber(world.size));
    panel.say('count', showNumber(findings.length), findings.length > 0 ? 'bad' : 'good');
    const rest = findings.length - this.findings.length;
    const more = rest > 0 ? [element('li', `And ${showNumber(rest)} more, which tilewise check lists.`)] : [];
    panel.get('findings').replaceChildren(...this.findings.map((finding) => this.itemFor(finding)), ...more);
    this.colourRegions(new Pathfinder(world, mover));
  }

  private itemFor(finding: Finding): HTMLElement {
    const button = Object.assign(element('button', finding.message), { type: 'button' });
    button.addEventListener('click', () => this.stage.visit(finding));
    return element('li', button);
  }

  private colourRegions(paths: Pathfinder): void {
    const { panel, board } = this;
    const colours = new Map<number, Colour>();
    for (const surface of paths.world.surfaces()) {
      const region = paths.regionOf(surface);
      if (region >= 0 && !colours.has(region))
        colours.set(region, REGION_COLOURS[colours.size % REGION_COLOURS.length]);
    }
    panel.say('regions', showNumber(colours.size));
    const share = panel.isOn('showRegions') ? 0.5 : 0;
    const top = panel.number('maxLayer');
    const tint = (tile: PlacedTile, colour: Colour, isTop: boolean): Colour =>
      isTop ? mix(colour, colours.get(paths.regionOf(tile)) ?? colour, share) : colour;
    board.restyle(tint, top < board.highest ? top : Infinity);
  }

  private save(extension: string, write: (map: BakedMap) => string | Uint8Array): void {
    const { path, map } = this.shown;
    this.attempt(() => download(`${baseName(path).replace(/\.[^.]*$/, '')}-edited.${extension}`, write(map)));
  }
}
