<!-- @component The list of workflows, or the one that the address asks for. -->
<script lang="ts">
  import { InputError, messageOf } from '../../../../engine/core/schema/errors';
  import { own } from '../../../../engine/core/schema/json';
  import { TEMPLATES } from '../../../../engine/studies/collapse/schema/templates';
  import type { Workflow } from '../../../../engine/studies/collapse/schema/workflow';
  import { lab } from '../../../../workers/client';
  import Notice from '../../../parts/Notice.svelte';
  import { route, to } from '../../../router.svelte';
  import Editor from './Editor.svelte';
  import Starts from './Starts.svelte';

  type Opened = { workflow: Workflow; notes?: string[]; id?: string };

  /** A draft from tool schemas has no source to be made from again after a reload. */
  const KEPT_DRAFT = 'workflow drafted from tools';

  const [open, traces] = $derived([route.text('open'), route.text('traces')]);

  async function load(id = '', from?: string): Promise<Opened> {
    if (from) return lab.draftWorkflow({ traces: from });
    const drafted = id === 'draft' && sessionStorage.getItem(KEPT_DRAFT);
    if (drafted) return JSON.parse(drafted) as Opened;
    const template = own<object>(TEMPLATES, id);
    if (template) return { workflow: await lab.readWorkflow(template) };
    const saved = (await lab.workflows()).find((other) => other.id === id);
    if (!saved) throw new InputError(`There is no workflow "${id}" in this browser.`);
    return saved;
  }
</script>

<svelte:head><title>Workflows · Faultline</title></svelte:head>

{#if open ?? traces}
  <p class="small"><a href={to.workflows()}>← Workflows</a></p>
  {#await load(open, traces)}
    <h1>Workflow</h1>
    <p class="muted" role="status">{traces ? 'Drafting…' : 'Loading…'}</p>
  {:then opened}
    {#key opened}<Editor initial={opened.workflow} notes={opened.notes} savedAs={opened.id} />{/key}
  {:catch error}
    <h1>Workflow</h1>
    <Notice fault>{messageOf(error)}</Notice>
  {/await}
{:else}
  <Starts onDraft={(draft) => sessionStorage.setItem(KEPT_DRAFT, JSON.stringify(draft))} />
{/if}
