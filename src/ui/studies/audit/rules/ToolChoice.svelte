<script lang="ts">
  import { ANY_WRITE } from '../../../../engine/gate/schema/rules';
  import type { ToolFields } from '../../../../engine/studies/audit/schema/rules';
  import Select from '../../../forms/Select.svelte';
  import { toolName } from './wording';

  interface Props {
    label: string;
    value: string;
    tools: ToolFields[];
    offersAnyWrite?: boolean;
  }
  let { label, value = $bindable(), tools, offersAnyWrite = false }: Props = $props();

  const known = $derived([
    ...(offersAnyWrite ? [[ANY_WRITE, toolName(ANY_WRITE)]] : []),
    ...tools.map(({ name, writes }) => [name, writes ? name : `${name} (only reads)`]),
  ]);
  const options = $derived<Record<string, string>>(
    Object.fromEntries(
      known.some(([name]) => name === value) ? known : [[value, `${value} (not called)`], ...known],
    ),
  );
</script>

<Select {label} bind:value {options} />
