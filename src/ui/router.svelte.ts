/** Routes live in the fragment, so the app needs no server rules and a linked spec reaches no server. */

import type { Item } from '../engine/studies/schema/files';

export type Query = Record<string, string | number | undefined>;

function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${encodeURIComponent(name)}=${encodeURIComponent(value)}`,
  );
  return pairs.length > 0 ? `#${path}?${pairs.join('&')}` : `#${path}`;
}

export const to = {
  home: (): string => '#/',
  settings: (): string => '#/settings',
  open: (query: Query = {}): string => withQuery('/open', query),
  agent: (id?: string): string => (id ? `#/agent/${id}` : '#/agent'),
  followUp: (id: string): string => withQuery('/agent', { follows: id }),
  workflows: (query: Query = {}): string => withQuery('/workflows', query),
  published: (query: Query = {}): string => withQuery('/published', query),
  playbooks: (): string => '#/playbooks',
  playbook: (id: string, query: Query = {}): string => withQuery(`/playbooks/${id}`, query),
  audit: (id?: string, query: Query = {}): string =>
    withQuery(id ? `/audit/${id}` : '/audit', query),
  trace: (id: string, trace: number, query: Query = {}): string =>
    withQuery(`/audit/${id}/episode/${trace}`, query),
  setup: (query: Query = {}): string => withQuery('/setup', query),
  scenarios: (id: string): string =>
    to.setup({ spec: JSON.stringify({ study: 'safety', scenarios: id }) }),
  run: (id: string, query: Query = {}): string => withQuery(`/run/${id}`, query),
  episode: (id: string, episode: number, step?: number, against?: number): string =>
    withQuery(`/run/${id}/episode/${episode}`, { step, against }),
  item: ({ kind, id }: Item): string => SCREEN_OF[kind](id),
};

const SCREEN_OF: Record<Item['kind'], (id: string) => string> = {
  run: to.run,
  playbook: to.playbook,
  traces: to.audit,
  rules: to.audit,
  spec: (saved) => to.setup({ saved }),
  scenarios: to.scenarios,
  document: to.settings,
  workflow: (open) => to.workflows({ open }),
};

/** The screens of the main navigation. */
export const SECTIONS = [
  { href: to.home(), label: 'Home' },
  { href: to.setup(), label: 'New run' },
  { href: to.agent(), label: 'Agent' },
  { href: to.audit(), label: 'Audit' },
  { href: to.workflows(), label: 'Workflows' },
  { href: to.playbooks(), label: 'Playbooks' },
  { href: to.settings(), label: 'Settings' },
] as const;

export function sectionOf(path: string): (typeof SECTIONS)[number] | undefined {
  return SECTIONS.find(({ href }) => href === `#/${path.split('/')[0]}`);
}

class Route {
  hash = $state(location.hash);
  readonly path = $derived(this.hash.replace(/^#\/?|\/?(\?.*)?$/g, ''));
  readonly search = $derived(this.hash.replace(/^[^?]*/, ''));

  text(name: string): string | undefined {
    return new URLSearchParams(this.search).get(name) ?? undefined;
  }

  /** The view that the address names, if it is one of these, and otherwise the first. */
  view(views: object, fallback = Object.keys(views)[0] ?? ''): string {
    return Object.keys(views).find((name) => name === this.text('view')) ?? fallback;
  }

  /** This address, with some of its query changed. */
  with(changes: Query): string {
    return withQuery(`/${this.path}`, {
      ...Object.fromEntries(new URLSearchParams(this.search)),
      ...changes,
    });
  }

  /** Changes the address with no entry in the history, unless the page is already on its way elsewhere. */
  replace(href: string): void {
    if (location.hash !== this.hash) return;
    history.replaceState(null, '', href);
    this.hash = location.hash;
  }

  number(name: string): number | undefined {
    const text = this.text(name) ?? '';
    return /^\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
  }
}

export const route = new Route();
window.addEventListener('hashchange', () => (route.hash = location.hash));

export function go(href: string): void {
  location.hash = href;
}
