import { bytesToHex } from '@noble/hashes/utils.js';
import { hashOf } from '../engine/core/hash';
import { canonicalJson } from '../engine/schema/json';
import type { Trace, TraceSetContent, TraceSetHeading } from '../engine/schema/traces';
import { ToolSurvey } from '../engine/studies/audit/tools';

/** By the browser's own SHA-256, with the long texts left unescaped: `hashOf` is several times slower. */
async function digestOf({ system, messages, ...facts }: Trace): Promise<string> {
  const texts = messages.map((one) => (one.role === 'call' ? one.result : one.text));
  const outline = messages.map((one, index) => [
    texts[index]?.length,
    one.role === 'call' ? [one.tool, one.args, one.failed, one.parallel] : one.role,
  ]);
  const bytes = new TextEncoder().encode(
    [canonicalJson([facts, outline]), system, ...texts].join(''),
  );
  return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
}

/** What is gathered from a set's traces on their way to the shelf: its id and its tools. */
export class TraceIntake {
  private readonly digests: Promise<string>[] = [];
  private readonly survey = new ToolSurvey();

  get size(): number {
    return this.digests.length;
  }

  add(trace: Trace): void {
    this.digests.push(digestOf(trace));
    this.survey.add(trace);
  }

  async close(heading: TraceSetHeading): Promise<TraceSetContent> {
    const id = `traces-${hashOf(await Promise.all(this.digests)).slice(0, 12)}`;
    return { ...heading, id, size: this.size, tools: this.survey.tools };
  }
}
