/** What the user keeps besides runs and traces: playbooks, workflows, documents and scenario sets. */
import { announcing } from './changes';
import { queryWorker } from './spawn';

export const { scenarioSets, documents, savedSpecs } = queryWorker.items;
export const addDocument = announcing(queryWorker.items.addDocument);
export const addDocumentFile = announcing(queryWorker.items.addDocumentFile);
export const removeDocument = announcing(queryWorker.items.removeDocument);

export const { playbooks, playbookOutline, playbookPrompt, playbookHistory } =
  queryWorker.playbooks;
export const { entryPage, compareVersions } = queryWorker.playbooks;
export const newPlaybook = announcing(queryWorker.playbooks.newPlaybook);
export const editPlaybook = announcing(queryWorker.playbooks.editPlaybook);
export const { similarEntries } = queryWorker.playbooks;
export const mergePlaybook = announcing(queryWorker.playbooks.mergePlaybook);
export const restoreVersion = announcing(queryWorker.playbooks.restoreVersion);
export const undoVersion = announcing(queryWorker.playbooks.undoVersion);
export const { playbookOf } = queryWorker.runPlaybooks;
export const savePlaybookOf = announcing(queryWorker.runPlaybooks.savePlaybookOf);
export const { previewConsolidation } = queryWorker.consolidation;
export const saveReadingsOf = announcing(queryWorker.consolidation.saveReadingsOf);
export const consolidate = announcing(queryWorker.consolidation.consolidate);

export const { workflows, readWorkflow, workflowText, sampleTask } = queryWorker.workflows;
export const draftWorkflow = queryWorker.workflows.draftWorkflowFrom;
export const saveWorkflow = announcing(queryWorker.workflows.saveWorkflow);
