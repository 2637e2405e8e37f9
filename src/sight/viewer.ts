/** Who looks, for one field of view. Heights are in parts. */
export class Viewer {
  id = 0;
  cell = 0;
  spot = 0;
  row = 0;
  layer = 0;
  /** The height of the eye. */
  eye = 0;
  /** How far above its centre a surface is looked at. */
  toEye = 0;
}
