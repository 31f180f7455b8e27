import type {
  Comparison,
  EntryFilter,
  EntryRow,
  Page,
  PlaybookEdit,
  PlaybookInfo,
  PlaybookOutline,
  Prompt,
  RevisionInfo,
  SequenceChoice,
} from '../../engine/schema/library';
import type { Playbook } from '../../engine/schema/playbook';
import { announced } from './changes';
import { desk } from './spawn';

export const playbooks = (): Promise<PlaybookInfo[]> => desk((api) => api.playbooks());

export const playbookOf = (run: string, choice?: SequenceChoice): Promise<Playbook> =>
  desk((api) => api.playbookOf(run, choice));

export const savePlaybookOf = (run: string, choice?: SequenceChoice): Promise<string> =>
  announced(desk((api) => api.savePlaybookOf(run, choice)));

export const newPlaybook = (heading: Pick<Playbook, 'title' | 'world'>): Promise<string> =>
  announced(desk((api) => api.newPlaybook(heading)));

export const playbookOutline = (id: string): Promise<PlaybookOutline> =>
  desk((api) => api.playbookOutline(id));

export const entryPage = (
  id: string,
  filter: EntryFilter,
  offset: number,
): Promise<Page<EntryRow>> => desk((api) => api.entryPage(id, filter, offset));

export const playbookPrompt = (id: string, cap: number, offset: number): Promise<Prompt> =>
  desk((api) => api.playbookPrompt(id, cap, offset));

export const playbookHistory = (id: string): Promise<RevisionInfo[]> =>
  desk((api) => api.playbookHistory(id));

export const compareVersions = (
  id: string,
  from: number,
  to: number,
  offset: number,
): Promise<Comparison> => desk((api) => api.compareVersions(id, from, to, offset));

/** This and the rest resolve to what they did, in a few words. */
export const editPlaybook = (id: string, edit: PlaybookEdit): Promise<string> =>
  announced(desk((api) => api.editPlaybook(id, edit)));

export const mergePlaybook = (id: string, other: string): Promise<string> =>
  announced(desk((api) => api.mergePlaybook(id, other)));

export const restoreVersion = (id: string, version: number): Promise<string> =>
  announced(desk((api) => api.restoreVersion(id, version)));

export const undoVersion = (id: string, seen: number): Promise<string> =>
  announced(desk((api) => api.undoVersion(id, seen)));
