import { bytesToHex } from '@noble/hashes/utils.js';
import { hashOf } from '../core/hash';
import { canonicalJson } from '../core/schema/json';
import { episodeOf } from './schema/episode';
import type { Trace, TraceSetContent, TraceSetHeading } from './schema/trace';
import { ToolSurvey } from './tools';

const PAGE_CHARACTERS = 2_000_000;

/** Consecutive traces, each an episode as JSON. A row for each would double the time of an import. */
export interface TracePage {
  first: number;
  episodes: string[];
}

/** The platform's own, since `hashOf` is several times slower. */
async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return bytesToHex(new Uint8Array(digest));
}

/** The long texts are left unescaped, for speed. A key and usage are left out, as they were before any was read. */
function digestOf({ system, messages, usage, key, ...facts }: Trace): Promise<string> {
  const texts = messages.map((one) => (one.role === 'call' ? one.result : one.text));
  const outline = messages.map((one, index) => [
    texts[index]?.length,
    one.role === 'call' ? [one.tool, one.args, one.failed, one.parallel] : one.role,
  ]);
  return sha256([canonicalJson([facts, outline]), system, ...texts].join(''));
}

/** Gathers a set's traces into pages for a store, and from them its id and its tools. */
export class TraceIntake {
  private readonly digests: Promise<string>[] = [];
  private readonly extras: unknown[] = [];
  private readonly survey = new ToolSurvey();
  private page: string[] = [];
  private characters = 0;

  get size(): number {
    return this.digests.length;
  }

  get isPageFull(): boolean {
    return this.characters >= PAGE_CHARACTERS;
  }

  takePage(): TracePage | undefined {
    const episodes = this.page;
    [this.page, this.characters] = [[], 0];
    return episodes.length > 0 ? { first: this.size - episodes.length, episodes } : undefined;
  }

  add(trace: Trace): void {
    const json = JSON.stringify(episodeOf(trace, this.size));
    this.page.push(json);
    this.characters += json.length;
    this.digests.push(digestOf(trace));
    if (trace.key ?? trace.usage) this.extras.push([this.size, trace.key, trace.usage]);
    this.survey.add(trace);
  }

  async close(heading: TraceSetHeading): Promise<TraceSetContent> {
    const id = `traces-${hashOf(await Promise.all(this.digests)).slice(0, 12)}`;
    const extras = this.extras.length > 0 && { extras: await sha256(canonicalJson(this.extras)) };
    return { ...heading, id, ...extras, size: this.size, tools: this.survey.tools };
  }
}
