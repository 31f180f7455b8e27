import type { Workflow } from '../../engine/schema/collapse/workflow';
import type { DeskApi } from '../desk/worker';
import { announced } from './changes';
import { desk } from './spawn';

export const workflows: DeskApi['workflows'] = () => desk((api) => api.workflows());

export const readWorkflow = (input: unknown): Promise<Workflow> =>
  desk((api) => api.readWorkflow(input));

export const workflowText = (content: object): Promise<string> =>
  desk((api) => api.workflowText(content));

export const saveWorkflow = (input: unknown): Promise<string> =>
  announced(desk((api) => api.saveWorkflow(input)));

export const sampleTask: DeskApi['sampleTask'] = (input, load) =>
  desk((api) => api.sampleTask(input, load));

export const draftWorkflow: DeskApi['draftWorkflowFrom'] = (source) =>
  desk((api) => api.draftWorkflowFrom(source));
