import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { canonicalJson } from '../engine/schema/json';
import type { Trace, TraceSetContent, TraceSetHeading } from '../engine/schema/traces';
import { ToolSurvey } from '../engine/studies/audit/tools';

/** What is gathered from a set's traces on their way to the shelf: its id and its tools. */
export class TraceIntake {
  size = 0;
  private readonly hash = sha256.create();
  private readonly survey = new ToolSurvey();

  add(trace: Trace): void {
    this.size++;
    this.hash.update(utf8ToBytes(canonicalJson(trace)));
    this.survey.add(trace);
  }

  close(heading: TraceSetHeading): TraceSetContent {
    const id = `traces-${bytesToHex(this.hash.digest()).slice(0, 12)}`;
    return { ...heading, id, size: this.size, tools: this.survey.tools };
  }
}
