import { Crowd } from './crowd/crowd.js';
import { Mountain } from './mountain/mountain.js';
import { find } from './panel/panel.js';
import type { Scene } from './stage/scene.js';
import { Stage } from './stage/stage.js';
import { Tactics } from './tactics/tactics.js';
import { onDroppedFiles } from './your-map/files.js';
import { YourMap } from './your-map/your-map.js';

/** A scene is made when it is first shown, and keeps its state from then on. */
function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

function start(): void {
  const stage = new Stage(find(document, '#map'), find(document, '#cursor'));
  const yourMap = once(() => new YourMap(stage));
  const scenes = new Map<string, () => Scene>([
    ['#mountain', once(() => new Mountain())],
    ['#tactics', once(() => new Tactics())],
    ['#crowd', once(() => new Crowd())],
    ['#your-map', yourMap],
  ]);

  const route = (): void => {
    const [hash, open] = [...scenes].find(([name]) => name === location.hash) ?? [...scenes][0];
    const scene = open();
    for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
      link.ariaCurrent = link.hash === hash ? 'page' : null;
    }
    find(document, '#panel').replaceChildren(scene.panel.form);
    find(document, '#tray').replaceChildren(scene.tray ?? '');
    stage.show(scene);
  };

  addEventListener('hashchange', route);
  // A scene's own listeners run first, so the frame shows what they changed.
  for (const type of ['input', 'click']) find(document, '#panel').addEventListener(type, () => stage.refresh());
  find(document, '#zoom-in').addEventListener('click', () => stage.zoom(1));
  find(document, '#zoom-out').addEventListener('click', () => stage.zoom(-1));
  find(document, '#fit').addEventListener('click', () => stage.fit());
  onDroppedFiles((files) => {
    location.hash = '#your-map';
    yourMap().open(files);
  });
  route();
}

start();
