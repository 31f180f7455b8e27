import { untrack } from 'svelte';
import { sameJson } from '../../../../engine/core/schema/json';
import type { RulesFile } from '../../../../engine/gate/schema/rules';
import type { RulesInUse } from '../../../../engine/studies/audit/schema/rules';
import { draftOf, fileOf, isSameDraft, rulesDraft, type RulesDraft } from './draft';

function keptDraft(name: string): RulesDraft | undefined {
  try {
    return rulesDraft.parse(JSON.parse(localStorage.getItem(name) ?? ''));
  } catch {
    return undefined;
  }
}

/** The draft of one set's rules. Edits are kept in this browser until they are saved or discarded, and tabs share them. */
export class Editing {
  draft: RulesDraft;
  /** False once the browser has refused to keep the edits. */
  isKept = $state(true);
  private saved: RulesDraft;
  readonly isEdited: boolean;

  constructor(traces: string, stored: () => RulesInUse['stored']) {
    const name = `faultline-rules-draft:${traces}`;
    this.saved = $state.raw(draftOf(stored()));
    this.draft = $state(keptDraft(name) ?? draftOf(stored()));
    this.isEdited = $derived(!isSameDraft(this.draft, this.saved));

    $effect.pre(() => {
      const next = draftOf(stored());
      untrack(() => {
        if (next.base === this.saved.base) return;
        const keepsEdits = this.isEdited && !isSameDraft(this.draft, next);
        this.saved = next;
        if (!keepsEdits) this.discard();
      });
    });
    $effect(() => {
      try {
        if (this.isEdited) localStorage.setItem(name, JSON.stringify(this.draft));
        else localStorage.removeItem(name);
      } catch {
        this.isKept = false;
      }
    });
    $effect(() => {
      const follow = ({ key }: StorageEvent): void => {
        if (key === name) this.draft = keptDraft(name) ?? structuredClone(this.saved);
      };
      window.addEventListener('storage', follow);
      return () => window.removeEventListener('storage', follow);
    });
  }

  /** Takes what was `sent` as `stored`, which is trimmed. Whatever was typed meanwhile stays an edit. */
  settle(stored: RulesInUse['stored'], sent: RulesFile): void {
    this.saved = draftOf(stored);
    if (sameJson(fileOf(this.draft), sent)) this.discard();
    else this.draft.base = this.saved.base;
  }

  discard(): void {
    this.draft = structuredClone(this.saved);
  }
}
