import { checkMap } from '../../formats/lint/check-map.js';
import { FINDING_KINDS, type Finding, type FindingKind } from '../../formats/lint/finding.js';
import { counted } from '../../formats/wording.js';
import { plain } from '../../render/escape.js';
import { type MapFlags, type MoverFlags, moverOf } from '../flags.js';
import { openMap } from '../open-map.js';
import { Exit, type Report } from '../output.js';
import { markersNamed } from '../places.js';

interface CheckFlags extends MapFlags, MoverFlags {
  readonly marker?: string[];
  readonly minSize?: number;
  readonly ignore?: FindingKind[];
}

const MOST_OF_A_KIND = 50;

export async function run(file: string, flags: CheckFlags): Promise<Report> {
  const map = await openMap(file, flags);
  const markers = flags.marker?.flatMap((name) => markersNamed(map, name)) ?? map.markers;
  const { minSize, ignore } = flags;
  const findings = checkMap(map.world, { markers, mover: moverOf(map, flags), minSize, ignore });
  const ok = findings.length === 0;
  const checked = `${counted(map.world.size, 'surface')} and ${counted(markers.length, 'marker')}`;
  const summary = `${counted(findings.length, 'finding')} among ${checked}.`;
  return {
    exit: ok ? Exit.Success : Exit.Negative,
    json: () => ({ ok, findings, warnings: map.warnings }),
    text: () =>
      [...FINDING_KINDS.flatMap((kind) => linesOf(findings, kind)), summary]
        .map((line) => `${plain(file)}: ${line}\n`)
        .join(''),
  };
}

function linesOf(findings: Finding[], kind: FindingKind): string[] {
  const messages = findings.filter((finding) => finding.kind === kind).map(({ message }) => message);
  const more = messages.length - MOST_OF_A_KIND;
  const rest = more > 0 ? [`And ${more} more, which --json lists.`] : [];
  return [...messages.slice(0, MOST_OF_A_KIND), ...rest].map((message) => `${kind}: ${message}`);
}
