// Draws docs/images/speed.svg from the first table of docs/benchmarks.md, so that each figure is written once.
import { readFileSync, writeFileSync } from 'node:fs';

interface Bar {
  readonly job: string;
  readonly peer: string;
  readonly speed: number;
}

const WIDTH = 760;
const ROW = 26;
const LEFT = 380;
const PER_DECADE = 165;

/** The rows are: job, peer, speed, target. */
function readBars(): Bar[] {
  const [table] = readFileSync('docs/benchmarks.md', 'utf8').match(/^(\|.*\n)+/m) ?? [''];
  const rows = table.trim().split('\n').slice(2);
  return rows.map((row) => {
    const [, job, peer, speed] = row.replaceAll(/[`*]/g, '').split('|');
    return { job: job.trim(), peer: peer.trim(), speed: Number.parseFloat(speed) };
  });
}

function xOf(speed: number): number {
  return Math.round(LEFT + PER_DECADE * Math.log10(speed));
}

function drawBar({ job, peer, speed }: Bar, row: number): string {
  const y = 40 + ROW * row;
  return `<text x="${LEFT - 10}" y="${y + 13}" text-anchor="end">${job} <tspan fill="#6b7280">· ${peer}</tspan></text>
<rect x="${LEFT}" y="${y}" width="${Math.max(0, xOf(speed) - LEFT)}" height="17" rx="3" fill="#2f7d5b"/>
<text x="${Math.max(LEFT, xOf(speed)) + 6}" y="${y + 13}" font-weight="bold">${speed}×</text>`;
}

const bars = readBars();
const height = 50 + ROW * bars.length;
const grid = [1, 3, 10, 30, 100].map(
  (speed) => `<path d="M${xOf(speed)} 30V${height - 10}" stroke="#d1d5db"/>
<text x="${xOf(speed)}" y="22" text-anchor="middle" fill="#6b7280">${speed}×</text>`,
);
writeFileSync(
  'docs/images/speed.svg',
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12" fill="#1f2937">
<title>How many times faster than each peer, on a logarithmic scale</title>
<rect width="${WIDTH}" height="${height}" fill="#fff"/>
${[...grid, ...bars.map(drawBar)].join('\n')}
</svg>
`,
);
