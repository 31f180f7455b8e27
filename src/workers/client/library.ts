/** What the user keeps besides runs and traces: playbooks, workflows, documents and scenario sets. */
import { announcing } from './changes';
import { desk } from './spawn';

export const { scenarioSets, documents, savedSpecs } = desk.items;
export const addDocument = announcing(desk.items.addDocument);
export const addDocumentFile = announcing(desk.items.addDocumentFile);
export const removeDocument = announcing(desk.items.removeDocument);

export const { playbooks, playbookOutline, playbookPrompt, playbookHistory } = desk.playbooks;
export const { entryPage, compareVersions } = desk.playbooks;
export const newPlaybook = announcing(desk.playbooks.newPlaybook);
export const editPlaybook = announcing(desk.playbooks.editPlaybook);
export const mergePlaybook = announcing(desk.playbooks.mergePlaybook);
export const restoreVersion = announcing(desk.playbooks.restoreVersion);
export const undoVersion = announcing(desk.playbooks.undoVersion);
export const { playbookOf } = desk.runPlaybooks;
export const savePlaybookOf = announcing(desk.runPlaybooks.savePlaybookOf);

export const { workflows, readWorkflow, workflowText, sampleTask } = desk.workflows;
export const draftWorkflow = desk.workflows.draftWorkflowFrom;
export const saveWorkflow = announcing(desk.workflows.saveWorkflow);
