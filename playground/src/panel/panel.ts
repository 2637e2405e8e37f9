export type Tone = 'good' | 'bad' | 'plain';

export function find<T extends HTMLElement = HTMLElement>(root: ParentNode, selector: string): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** An element that holds text, which is never read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (string | Node)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * A scene's controls and readouts, found by `name` or by `data-name`.
 * An element with `data-tool="a b"` shows only while the `tool` control has one of those values.
 */
export class Panel {
  readonly form = element('form');

  /** `<slot name="…">` in the markup stands for the part of that name. None of it may come from a user. */
  constructor(markup: string, parts: Readonly<Record<string, string>> = {}) {
    this.form.innerHTML = markup.replace(/<slot name="(\w+)"><\/slot>/g, (_, name: string) => parts[name]);
    this.form.addEventListener('submit', (event) => event.preventDefault());
    this.form.addEventListener('input', () => this.reflect());
    this.reflect();
  }

  get<T extends HTMLElement = HTMLElement>(name: string): T {
    return find<T>(this.form, `[name="${name}"], [data-name="${name}"]`);
  }

  value(name: string): string {
    return this.control(name).value;
  }

  number(name: string): number {
    return Number(this.value(name));
  }

  isOn(name: string): boolean {
    return this.get<HTMLInputElement>(name).checked;
  }

  set(name: string, value: string | number): void {
    this.control(name).value = String(value);
    this.reflect();
  }

  say(name: string, text: string | number, tone: Tone = 'plain'): void {
    const readout = this.get(name);
    if (readout.textContent !== String(text)) readout.textContent = String(text);
    readout.dataset.tone = tone;
  }

  /** Fills a `select`, and keeps its choice if that is still among the values. */
  offer(name: string, values: readonly string[], chosen = this.value(name)): void {
    this.get(name).replaceChildren(...values.map((value) => new Option(value, value, false, value === chosen)));
  }

  onInput(names: readonly string[], listener: () => void): void {
    this.form.addEventListener('input', ({ target }) => {
      if (names.includes((target as HTMLInputElement).name)) listener();
    });
  }

  onClick(name: string, listener: () => void): void {
    this.get(name).addEventListener('click', listener);
  }

  /** A group of radio buttons has one value too. */
  private control(name: string): { value: string } {
    return this.form.elements.namedItem(name) as RadioNodeList;
  }

  private reflect(): void {
    for (const part of this.form.querySelectorAll<HTMLElement>('[data-tool]')) {
      part.hidden = !part.dataset.tool?.split(' ').includes(this.value('tool'));
    }
    for (const slider of this.form.querySelectorAll<HTMLInputElement>('[type="range"]')) {
      slider.parentElement?.setAttribute('data-value', slider.value);
    }
  }
}
