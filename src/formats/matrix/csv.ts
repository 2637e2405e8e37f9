import { splitLines } from '../lines.js';
import type { LoadedMap } from '../loaded-map.js';
import { fail } from '../map-error.js';
import type { Reading } from '../reading.js';
import { quote } from '../wording.js';
import { readMatrix } from './read.js';

type Field = number | boolean | null;

/** Reads rows of numbers parted by commas, semicolons, tabs or spaces, or bare rows of digits. */
export function readCsv(text: string, reading: Reading): LoadedMap {
  const lines = splitLines(text).map((line) => line.replace(/^\uFEFF?sep=.\s*$/i, ''));
  const separator = separatorOf(lines.map((line) => line.trim()));
  const rows = lines.flatMap((line, index) => {
    // Trimming would lose the empty fields between tabs.
    const row = separator === '\t' && line.includes('\t') ? line : line.trim();
    const place = `line ${index + 1}`;
    return row === '' ? [] : { place, fields: row.split(separator).map((field, x) => fieldValue(field, x, place)) };
  });
  const kept = withoutPadding(rows);
  const matrix = kept.map(({ fields }) => fields);
  return readMatrix(matrix, reading, (y) => kept[y].place);
}

function separatorOf(lines: string[]): string | RegExp {
  const mark = [';', ',', '\t'].find((candidate) => lines.some((line) => line.includes(candidate)));
  return mark ?? (lines.every((line) => /^\d*$/.test(line)) ? '' : /\s+/);
}

/** Spreadsheets add empty columns and rows. But on a sheet that has gaps anyway, an empty row is part of the map. */
function withoutPadding<Row extends { fields: Field[] }>(rows: Row[]): Row[] {
  const filled = ({ fields }: Row): number => fields.findLastIndex((value) => value !== null) + 1;
  const width = rows.reduce((most, row) => Math.max(most, filled(row)), 0);
  for (const { fields } of rows) fields.length = Math.min(fields.length, width);
  const full = rows.filter(filled);
  return full.some(({ fields }) => fields.includes(null)) ? rows.slice(0, rows.findLastIndex(filled) + 1) : full;
}

function fieldValue(field: string, x: number, place: string): Field {
  const quick = Number(field);
  if (field === '0' || (quick !== 0 && Number.isFinite(quick))) return quick;
  const word = field.replace(/["']/g, '').trim().toLowerCase();
  if (word === 'true' || word === 'false') return word === 'true';
  if (Number.isFinite(Number(word))) return word === '' ? null : Number(word);
  const fix = 'Keep only numbers, with a point for decimals and no headings';
  return fail(`${quote(field.trim())} is not a number. ${fix}.`, `${place}, column ${x + 1}`);
}
