import { parseTextMap } from '../../src/formats/index.js';

/** A text map whose lines are parted by `/`. */
export const worldOf = (text) => parseTextMap(text.replaceAll('/', '\n')).world;
