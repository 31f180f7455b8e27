<!-- @component What the gate would have told the agent, apart from what stands beside an argument. -->
<script lang="ts">
  import type { AuditedWrite } from '../../../engine/studies/audit/schema/findings';
  import type { RulesSummary } from '../../../engine/studies/audit/schema/rules';

  interface Props {
    write: AuditedWrite;
    /** Those that it was audited with. */
    rules: Pick<RulesSummary['byRule'][number], 'id' | 'message'>[];
  }
  let { write, rules }: Props = $props();

  const broken = $derived(rules.filter(({ id }) => write.broken.includes(id)));
  const others = $derived(
    write.reasons.filter(
      (reason) =>
        !broken.some(({ message }) => message === reason) &&
        !write.arguments.some(({ flag }) => flag && reason.includes(flag.detail)),
    ),
  );
</script>

{#each broken as { id, message } (id)}
  <p class="small"><strong class="fault">Breaks {id}.</strong> {message}</p>
{/each}
{#each others as reason, place (place)}<p class="small">{reason}</p>{/each}
