import type { ItemInfo } from '../../engine/schema/items';
import type { OwnDocument } from '../../engine/schema/safety/scenario';
import { announced } from './changes';
import { desk } from './spawn';

export const scenarioSets = (): Promise<ItemInfo<'scenarios'>[]> =>
  desk((api) => api.scenarioSets());

export const documents = (): Promise<ItemInfo<'document'>[]> => desk((api) => api.documents());

export const addDocument = (document: OwnDocument): Promise<string> =>
  announced(desk((api) => api.addDocument(document)));

export const addDocumentFile = (file: File, kind: OwnDocument['kind']): Promise<string> =>
  announced(desk((api) => api.addDocumentFile(file, kind)));

export const removeDocument = (id: string): Promise<void> =>
  announced(desk((api) => api.removeDocument(id)));
