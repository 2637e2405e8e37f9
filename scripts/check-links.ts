// Checks that each link of some Markdown pages leads to a file, a folder or a heading. It follows no link to the web.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import MarkdownIt, { type Token } from 'markdown-it';

function tokensOf(file: URL): Token[] {
  return new MarkdownIt().parse(readFileSync(file, 'utf8'), {});
}

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(file: URL): string[] {
  const headings = tokensOf(file).filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open');
  return headings.map(
    ({ content }) =>
      `#${content
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-')}`,
  );
}

function isDead(target: URL): boolean {
  if (target.protocol !== 'file:') return false;
  return !existsSync(fileURLToPath(target)) || (target.hash !== '' && !anchorsOf(target).includes(target.hash));
}

for (const page of process.argv.slice(2)) {
  const file = pathToFileURL(page);
  for (const token of tokensOf(file).flatMap(({ children }) => children ?? [])) {
    const link = token.attrGet('href') ?? token.attrGet('src');
    if (link === null || !isDead(new URL(String(link), file))) continue;
    console.error(`${page} has a dead link: ${link}`);
    process.exitCode = 1;
  }
}
