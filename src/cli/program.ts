import { createRequire } from 'node:module';
import { Command, Option } from 'commander';
import { FINDING_KINDS } from '../formats/lint/finding.js';
import { complain, print, type Report } from './output.js';
import { amount, collect, number, terrainCost } from './values.js';

/** A command's module, which is loaded only when it runs. It gets its arguments, then its options. */
type Loader = () => Promise<{ run(...values: never[]): Promise<Report> }>;

const PLACE = 'X,Y or X,Y,Z or the name of a marker';
const ABOUT = `
Maps may be text, Moving AI, Tiled, LDtk, Godot, CSV, JSON, PNG or baked files.
Exit codes: 0 done, 1 no path or the check has findings, 2 a bad file or argument.`;

export function createProgram(): Command {
  const { description, version } = createRequire(import.meta.url)('../../package.json');
  const program = new Command('tilewise')
    .description(description)
    .version(version)
    .addHelpText('after', ABOUT)
    .configureOutput({ outputError: (message) => complain(message.replace(/^error: /, '')) })
    .exitOverride();
  for (const add of [addPath, addSight, addRender, addCheck, addBake]) add(program);
  return program;
}

function addPath(program: Command): void {
  const example = 'level.tmx 2,3 -4,10 --diagonals clear';
  const command = mapCommand(program, 'path', example, () => import('./commands/path.js'))
    .description('Find and draw the cheapest path between two places.')
    .argument('<from>', PLACE)
    .argument('<to>', PLACE)
    .option('--within <steps>', 'stop this many steps from the goal, which may be solid', amount)
    .option('--closest', 'when there is no path, go as near as possible')
    .option('--max-cost <cost>', 'give up on a path that costs more', amount)
    .option('--smooth', 'also straighten the path into runs at any angle');
  addMoverOptions(command);
}

function addSight(program: Command): void {
  const command = mapCommand(program, 'sight', 'level.tmx guard 7,2 --eye 1.5', () => import('./commands/sight.js'))
    .description('Say whether two places see each other, and draw the line.')
    .argument('<from>', PLACE)
    .argument('<to>', PLACE);
  addSightOptions(command);
}

function addRender(program: Command): void {
  const example = 'level.tmx -o level.svg --path start exit';
  const view = new Option('--view <view>', 'default: isometric if the map is, or has heights');
  const command = mapCommand(program, 'render', example, () => import('./commands/render.js'))
    .description('Draw a map as SVG, or in the terminal.')
    .option('-o, --output <file>', 'the SVG file to write; without it, draw in the terminal')
    .addOption(view.choices(['isometric', 'orthogonal']))
    .option('--width <pixels>', 'the width of the SVG picture', amount)
    .option('--crop <places...>', 'show only the rectangle between two places')
    .option('--max-layer <z>', 'leave out what lies above this layer', number)
    .option('--no-markers', 'leave out the markers')
    .optionsGroup('Overlays:')
    .option('--path <places...>', 'the cheapest path between two places')
    .option('--area <place>', 'where a move from this place can end')
    .option('--budget <cost>', 'what that move may cost', amount, 6)
    .option('--regions', 'a colour for each stretch of connected ground')
    .option('--fov <place>', 'the field of view from this place')
    .option('--radius <tiles>', 'how far that view reaches', amount, 10)
    .option('--sight <places...>', 'the sight line between two places');
  addMoverOptions(command);
  addSightOptions(command);
}

function addCheck(program: Command): void {
  const command = mapCommand(program, 'check', 'level.tmx --drop 2 --min-size 4', () => import('./commands/check.js'))
    .description('Find unreachable markers, cut-off ground, one-way traps and stray slopes.')
    .option('--marker <name>', 'check only the markers of this name; may be repeated', collect)
    .option('--min-size <tiles>', 'take smaller cut-off ground for scenery', amount)
    .option('--ignore <kind>', `one of ${FINDING_KINDS.join(', ')}; may be repeated`, collect);
  addMoverOptions(command);
}

function addBake(program: Command): void {
  const format = new Option('--format <format>', 'default: exits for a .json file, else snapshot');
  const command = mapCommand(program, 'bake', 'level.tmx -o level.tilewise --index', () => import('./commands/bake.js'))
    .description("Save a map as a snapshot, or as JSON of each tile's exits.")
    .requiredOption('-o, --output <file>', 'the file to write')
    .option('--index', 'add a prepared index to the snapshot')
    .addOption(format.choices(['snapshot', 'exits']));
  addMoverOptions(command);
}

function mapCommand(program: Command, name: string, example: string, load: Loader): Command {
  const command: Command = program
    .command(name)
    .argument('<map>', 'a map file')
    .option('--json', 'print the answer as JSON')
    .option('--config <file>', 'a JSON file of options for reading the map')
    .option('-v, --verbose', 'say what was inferred about the map')
    .addHelpText('after', `\nExample:\n  tilewise ${name} ${example}`);
  return command.action(async (...values) => {
    const { run } = await load();
    await print(await run(...(values as never[])), command.opts().json === true);
  });
}

function addMoverOptions(command: Command): void {
  const diagonals = new Option('--diagonals <rule>', 'when a diagonal step is open; default: never');
  command
    .optionsGroup('The mover:')
    .addOption(diagonals.choices(['never', 'clear', 'one-corner', 'always']))
    .option('--climb <layers>', 'how far it can step up a ledge', amount)
    .option('--drop <layers>', 'how far it can step down a ledge', amount)
    .option('--footprint <tiles>', 'its width', amount)
    .option('--headroom <layers>', 'the clear layers that it needs', amount)
    .option('--uphill <cost>', 'the extra cost of each layer that it rises', amount)
    .option('--cost <terrain=cost>', 'its own cost for a terrain, or Infinity; may be repeated', terrainCost);
}

function addSightOptions(command: Command): void {
  const grazing = new Option('--grazing <rule>', 'what blocks a line that only touches tiles; default: both-block');
  command
    .optionsGroup('Sight:')
    .option('--eye <layers>', 'the height of the eye above the ground; default: 0.75', amount)
    .addOption(grazing.choices(['both-block', 'either-blocks']));
}
