<script lang="ts">
  import Input from '../../../forms/Input.svelte';
  import { renameEntity, type EntityDraft, type WorkflowDraft } from './draft';
  import Parts from './Parts.svelte';

  let { draft = $bindable() }: { draft: WorkflowDraft } = $props();

  const gistOf = ({ belongsTo, fields }: EntityDraft): string =>
    [belongsTo && `of ${belongsTo}`, fields.map(({ name }) => name).join(', ')]
      .filter(Boolean)
      .join(' · ');
</script>

<Parts
  title="Entities"
  hint="The kinds of record. Requests describe a record by its fields, so values that are easy to confuse make a fair test."
  adding="Add an entity"
  bind:parts={draft.entities}
  blank={{
    name: '',
    knownAs: '',
    phrase: '',
    idPrefix: '',
    belongsTo: '',
    fields: [{ name: '', values: '' }],
  }}
  {gistOf}
>
  {#snippet fields(entity)}
    <div class="fields">
      <Input
        label="Entity name"
        bind:value={() => entity.name, (name) => renameEntity(draft, entity, name)}
      />
      <Input label="Belongs to" placeholder="nothing" bind:value={entity.belongsTo} />
      <Input
        label="Its ids begin with"
        placeholder={entity.name.slice(0, 3)}
        bind:value={entity.idPrefix}
      />
    </div>
    {#if draft.version > 1}
      <Input
        label="How a user names one"
        hint="With each field in braces, as in: the {'{colour} {product}'}"
        placeholder="by listing its fields"
        bind:value={entity.phrase}
      />
    {/if}
    {#each entity.fields as field, index (field)}
      <div class="field">
        <Input label="Field {index + 1}" placeholder="unused" bind:value={field.name} />
        <Input
          label="Values of field {index + 1}"
          placeholder="made up"
          bind:value={field.values}
        />
      </div>
    {/each}
    <div>
      <button class="compact" onclick={() => entity.fields.push({ name: '', values: '' })}>
        Add a field
      </button>
    </div>
  {/snippet}
</Parts>

<style>
  .field {
    display: grid;
    grid-template-columns: 1fr 2fr;
    gap: 1rem;
  }
</style>
