import Phaser from 'phaser';
import { Pathfinder, Projection, Sight, type Tile } from 'tilewise';
import { readMap } from 'tilewise/formats';

const SIZE = 40;
const SIGHT_RADIUS = 6;

// Phaser draws the Tiled map. tilewise reads the same file for walls, costs and the places where people start.
const { world, markers } = await readMap(await (await fetch('yard.tmj')).text());
const paths = new Pathfinder(world, { diagonals: 'clear' });
const sight = new Sight(world);
const view = new Projection({ tileWidth: SIZE, tileHeight: SIZE });

/** Someone who walks to a goal. It plans each step afresh, so the goal may move and the map may change. */
class Actor {
  tile: Tile;
  goal: Tile;
  private readonly body: Phaser.GameObjects.Arc;

  constructor(
    scene: Phaser.Scene,
    name: string,
    colour: number,
    private readonly millisecondsPerCost: number,
  ) {
    const start = markers.find((marker) => marker.name === name);
    if (!start) throw new Error(`The map has no object named ${name}.`);
    this.tile = this.goal = start;
    const { x, y } = view.toPixel(start);
    this.body = scene.add.circle(x, y, 13, colour).setStrokeStyle(3, 0xffffff);
  }

  /** `within: 1` stops beside the goal. */
  walk(within: number): void {
    const { tweens } = this.body.scene;
    if (tweens.isTweening(this.body)) return;
    const path = paths.findPath(this.tile, this.goal, { within, closest: true });
    if (!path.found || path.steps === 0) return;
    const next = path.tiles()[1];
    const duration = this.millisecondsPerCost * paths.stepCost(this.tile, next);
    tweens.add({ targets: this.body, ...view.toPixel(next), duration });
    this.tile = next;
  }
}

class Yard extends Phaser.Scene {
  private hero!: Actor;
  private guard!: Actor;
  private light!: Phaser.GameObjects.Graphics;

  preload(): void {
    this.load.tilemapTiledJSON('yard', 'yard.tmj').svg('tiles', 'tiles.svg');
  }

  create(): void {
    const map = this.make.tilemap({ key: 'yard' });
    map.createLayer('Ground', map.addTilesetImage('tiles') ?? []);
    this.light = this.add.graphics();
    this.hero = new Actor(this, 'hero', 0x2f7bff, 120);
    this.guard = new Actor(this, 'guard', 0xe5384f, 220);
    this.input.on('pointerdown', (pointer: Phaser.Input.Pointer) => {
      this.hero.goal = view.toTile({ x: pointer.worldX, y: pointer.worldY });
    });
  }

  override update(): void {
    const { hero, guard, light } = this;
    const field = sight.fieldOfView(guard.tile, SIGHT_RADIUS);
    light.clear().fillStyle(0xfff2b0, 0.35);
    for (const { x, y } of field) light.fillRect(x * SIZE, y * SIZE, SIZE, SIZE);

    // Out of sight, the guard still goes to where it last saw the hero.
    const seen = field.has(hero.tile);
    if (seen) guard.goal = hero.tile;
    hero.walk(0);
    guard.walk(seen ? 1 : 0);

    if (paths.inRange(guard.tile, hero.tile, 1)) say('Caught!');
    else say(seen ? 'The guard has seen you.' : 'You are hidden.');
  }
}

function say(text: string): void {
  const status = document.querySelector('output');
  if (status && status.value !== text) status.value = text;
}

new Phaser.Game({
  scene: Yard,
  scale: { parent: 'game', mode: Phaser.Scale.FIT, width: world.width * SIZE, height: world.height * SIZE },
  audio: { noAudio: true },
});
