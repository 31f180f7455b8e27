import type { PlaybookFormat } from '../../playbook/schema/formats';
import type { ItemKind } from './items';
import type { StudyId } from './spec';

export const EXPORT_FORMATS = {
  run: { title: 'Whole run, uncompressed', suffix: '.faultline.jsonl', type: 'application/jsonl' },
  'run-gz': { title: 'Whole run', suffix: '.faultline.jsonl.gz', type: 'application/gzip' },
  csv: { title: 'Episodes as CSV', suffix: '.episodes.csv', type: 'text/csv' },
  'steps-csv': { title: 'Steps as CSV', suffix: '.steps.csv', type: 'text/csv' },
  'verdicts-csv': { title: 'Verdicts as CSV', suffix: '.verdicts.csv', type: 'text/csv' },
  'cells-csv': { title: 'Cells as CSV', suffix: '.cells.csv', type: 'text/csv' },
  'paper-steps': {
    title: "The paper's step log",
    suffix: '.steps.jsonl',
    type: 'application/jsonl',
  },
  'paper-episodes': {
    title: "The paper's episode log",
    suffix: '.episodes.jsonl',
    type: 'application/jsonl',
  },
  finetune: {
    title: 'Chats for fine-tuning',
    suffix: '.finetune.jsonl',
    type: 'application/jsonl',
  },
  regression: {
    title: 'Regression set, for CI',
    suffix: '.regression.jsonl',
    type: 'application/jsonl',
  },
  spec: { title: 'Spec', suffix: '.spec.json', type: 'application/json' },
} as const;
export type ExportFormat = keyof typeof EXPORT_FORMATS;

export const RULES_FORMATS = {
  rules: { title: 'Rules as YAML', suffix: '.rules.yaml', type: 'application/yaml' },
  'rules-json': { title: 'Rules as JSON', suffix: '.rules.json', type: 'application/json' },
} as const;

export const ITEM_FORMATS = {
  ...RULES_FORMATS,
  spec: EXPORT_FORMATS.spec,
  workflow: { title: 'Workflow', suffix: '.workflow.json', type: 'application/json' },
  scenarios: { title: 'Scenario set', suffix: '.scenarios.json', type: 'application/json' },
} as const;
export type ItemFormat = keyof typeof ITEM_FORMATS;

/** What a set of traces can be exported as, besides `run` and `run-gz`. */
export const AUDIT_FORMATS = {
  csv: { title: 'Findings as CSV', suffix: '.findings.csv', type: 'text/csv' },
  'traces-csv': { title: 'Traces as CSV', suffix: '.traces.csv', type: 'text/csv' },
} as const;

export type FileFormat = keyof typeof AUDIT_FORMATS | ExportFormat | PlaybookFormat | ItemFormat;

/** What each study's runs can be exported as, besides `run`, `run-gz` and `spec`. */
export const TABLE_FORMATS: Record<StudyId, ExportFormat[]> = {
  collapse: ['csv', 'steps-csv', 'cells-csv', 'paper-steps', 'paper-episodes'],
  memory: ['csv', 'steps-csv', 'finetune'],
  safety: ['csv', 'verdicts-csv'],
  review: ['csv'],
  drafting: [],
  decisions: ['csv', 'regression'],
};

export interface Item {
  id: string;
  kind: 'run' | 'playbook' | 'traces' | ItemKind;
}

export interface ImportedItem extends Item {
  title: string;
  /** False when the same content was already stored. */
  isNew: boolean;
}

export interface FileMessage {
  file: string;
  message: string;
}

export interface ImportResult {
  imported: ImportedItem[];
  /** Files of which nothing was imported, and why. */
  problems: FileMessage[];
  /** What was read from the others, and what was passed over. */
  notes: FileMessage[];
}
