export const PLAYBOOK_FORMATS = {
  playbook: {
    title: 'Faultline playbook',
    suffix: '.faultline.json',
    type: 'application/json',
    drops: 'earlier versions',
  },
  'world-model': {
    title: 'World-model playbook.json',
    suffix: '.playbook.json',
    type: 'application/json',
    drops: 'retired entries',
  },
  ace: {
    title: 'ACE text',
    suffix: '.ace.txt',
    type: 'text/plain',
    drops: 'retired entries, and all but the text and counts of the others',
  },
  kayba: { title: 'Kayba skillbook', suffix: '.skillbook.json', type: 'application/json' },
  markdown: {
    title: 'Markdown, as in AGENTS.md',
    suffix: '.md',
    type: 'text/markdown',
    drops: 'retired entries, and all but the text of the others',
  },
} as const;

export type PlaybookFormat = keyof typeof PLAYBOOK_FORMATS;

export function isPlaybookFormat(format: string): format is PlaybookFormat {
  return Object.hasOwn(PLAYBOOK_FORMATS, format);
}
